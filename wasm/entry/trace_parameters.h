// What a counting build needs of constants.h.
#pragma once

#include "base/needs.h"
#include "constants.h"

// OP_* numbers each hook of src/study/recording-layout.ts, which says what they mean.
NEEDS(OP_KINDS);          // how many there are
NEEDS(TRACE_CAPACITY);    // how many operations are kept in order
NEEDS(TRACE_EVENT_WORDS); // the size of each of those, in 32-bit words
