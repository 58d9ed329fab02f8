// A real entry file, ENTRY, run on bounds instead of numbers. The entry and every formula are
// compiled as they stand; only the back end (field/prime/words.h) is exchanged.
// scripts/evidence/bounds.ts builds and drives the result.
#include "check/prelude.h"

#include ENTRY

#ifdef STEP_END
#include "check/lab.h"
#endif
