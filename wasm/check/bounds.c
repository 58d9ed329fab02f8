// A real entry file, ENTRY, over bounds. See prelude.h.
#include "check/prelude.h"

#include ENTRY

#ifdef COORDINATES_AFFINE
#include "check/lab.h"
#endif

#ifndef SMALLEST_BATCH
#define SMALLEST_BATCH 1
#endif

EXPORT(bounds_smallest_batch) int bounds_smallest_batch(void) { return SMALLEST_BATCH; }
