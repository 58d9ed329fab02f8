// What a curve y² + xy = x³ + ax² + b needs of constants.h, besides its field and its order.
// scripts/wasm/binary-field.ts derives it.
#pragma once

#include "base/needs.h"
#include "constants.h"

NEEDS(CURVE_A);        // 0 or 1
NEEDS(CURVE_B_IS_ONE); // whether this is a Koblitz curve
NEEDS(COFACTOR);       // 2 or 4

// Elements, as limbs for fe_load.
NEEDS(CURVE_B);
NEEDS(GENERATOR_X);
NEEDS(GENERATOR_Y);

// Tables for fe_mul_constant.
NEEDS(TIMES_B);
NEEDS(TIMES_FOURTH_ROOT_OF_B);
