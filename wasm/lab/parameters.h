// What the lab needs of constants.h, besides its field. src/study/lab/machine/layout.ts has the
// lists and the sizes, and says what each means.
#pragma once

#include "base/needs.h"
#include "constants.h"

NEEDS(FIELD_IS_BINARY);

// STEP_*, ROUTINE_*, SLOT_*, NOTE_*, LISTEN_*, INVERSION_*, METHOD_* and REPEAT_* number the lists.
NEEDS(STEP_END);
NEEDS(ROUTINE_DOUBLE);
NEEDS(SLOT_P);
NEEDS(NOTE_DOUBLE);
NEEDS(LISTEN_NOT);
NEEDS(INVERSION_FERMAT);
NEEDS(METHOD_BINARY);
NEEDS(REPEAT_FIELD);

NEEDS(MOST_STEPS);
NEEDS(MOST_REGISTERS);
NEEDS(MOST_FACTORS);
NEEDS(MOST_VARIABLES);
NEEDS(SCALAR_BYTES);
