// What a curve y² = x³ + ax + b needs of constants.h, besides its field and its order.
// scripts/wasm/weierstrass-curve.ts derives it.
#pragma once

#include "base/needs.h"
#include "constants.h"
#include "integer/digits.h"

NEEDS(CURVE_A_IS_ZERO); // these two values of a have cheaper doublings
NEEDS(CURVE_A_IS_MINUS_3);

// Elements, as limbs for fe_load.
NEEDS(CURVE_A);
NEEDS(CURVE_A_THIRD); // a/3
NEEDS(CURVE_B);
NEEDS(CURVE_GX); // the generator
NEEDS(CURVE_GY);

NEEDS_INITIALIZER(int32_t[], ROOT_EXPONENT_DIGITS); // floor((p + 1)/4), as an integer

NEEDS(CURVE_IS_MAPPED); // whether this curve stands in for another; isomorphism.h explains
NEEDS(MAP_X);           // the elements s² and s³, and their inverses
NEEDS(MAP_Y);
NEEDS(UNMAP_X);
NEEDS(UNMAP_Y);

NEEDS(CURVE_HAS_GLV); // whether scalars are split in two; glv.h explains the rest
#if CURVE_HAS_GLV
NEEDS(GLV_BETA);      // the element β
NEEDS(GLV_HALF_BITS); // the length of the longest half of a scalar
#endif

#ifdef GENERATOR_WINDOW_BITS
NEEDS(GENERATOR_WINDOW_BITS); // only for generator_var.h: the width of its windows
#endif
