// What points.h needs of constants.h, besides its curve. src/crypto/points/layout.ts is the source.
#pragma once

#include "base/needs.h"
#include "constants.h"

// SCALAR_* numbers the operations on scalars.
NEEDS(SCALAR_ADD);
NEEDS(STATUS_IDENTITY);
