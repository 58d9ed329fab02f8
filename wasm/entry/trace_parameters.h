// What a counting build needs of constants.h.
#pragma once

#include "base/needs.h"
#include "constants.h"

// OP_* numbers each hook of src/study/recording-layout.ts, which says what they mean.
NEEDS(OP_KINDS); // how many there are
