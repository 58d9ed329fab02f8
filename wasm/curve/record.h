// A point as it crosses between a module and TypeScript, and the verdict on it.
#pragma once

#include "base/mask.h"
#include "curve/parameters.h"

typedef int32_t form;   // a FORM_*
typedef int32_t status; // a STATUS_*

// On the way in, the tag is the point's form, and bit 0 of FORM_COMPRESSED is its sign. So
// compressed and uncompressed records are SEC 1 encodings as they stand.
typedef struct {
  uint8_t tag, x[FIELD_BYTES], y[FIELD_BYTES];
} record;

_Static_assert(sizeof(record) == RECORD_BYTES, "the layout that TypeScript expects");

// An invalid secret takes the same path as any other, and only the status tells.
INLINE status status_of_secret(mask valid) { return ~valid & STATUS_INVALID_SECRET_KEY; }
