// Counts the field's products and squares, from which the caller learns what an inversion takes.
// All other counts are read from the formulas. Include this before the field.
#pragma once

#include "base/hooks.h"

enum { OP_MUL, OP_SQR, OP_MUL_CONSTANT, OP_KINDS };

extern uint32_t tally[OP_KINDS];

#undef HOOK
#define HOOK(operation) (tally[operation]++)
