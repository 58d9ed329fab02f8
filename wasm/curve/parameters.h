// What records need of constants.h. All of it comes from src/crypto/common/layout.ts, which says
// what each form and status means, and which the TypeScript reads too.
#pragma once

#include "base/needs.h"
#include "constants.h"

// FORM_* numbers the ways to write a point, and STATUS_* the outcomes of a call.
NEEDS(FORM_X);
NEEDS(STATUS_OK);
NEEDS(TAG_ODD); // beside the status of one of many results: its compressed form begins with 03

NEEDS(FIELD_BYTES);          // the length of a coordinate, and of a secret key
NEEDS(RECORD_BYTES);         // the length of a record
NEEDS(SEED_BYTES);           // the length of the seed of a secret key
NEEDS(BATCH_CAPACITY);       // the most records in one batch: an even number
NEEDS(SMALLEST_BATCH);       // the fewest for which affine steps with shared inversions pay
NEEDS(SMALLEST_FIXED_BATCH); // the same for many scalars on one point that has tables
