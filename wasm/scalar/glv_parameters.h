// What glv.h, which explains them, needs of constants.h. scripts/wasm/glv.ts derives them.
#pragma once

#include "base/needs.h"
#include "constants.h"
#include "integer/digits.h"

NEEDS_INITIALIZER(integer[2][2], GLV_BASIS_DIGITS);
NEEDS_INITIALIZER(integer[2], GLV_ROUNDING_DIGITS);
NEEDS_INITIALIZER(int32_t[2], GLV_PARITIES);
