// What a curve v² = u³ + Au² + u needs of constants.h, besides its field and its Weierstrass form.
#pragma once

#include "base/needs.h"
#include "constants.h"

NEEDS(CURVE_A24);     // (A - 2)/4
NEEDS(CURVE_SHIFT);   // the element A/3, which is x - u between the two forms
NEEDS(COFACTOR_BITS); // the curve has n·2^COFACTOR_BITS points

// Where p is 5 modulo 8, ROOT_EXPONENT_DIGITS is (p + 3)/8. That power of a square is its root, or
// becomes so when multiplied by this element, a root of -1. Where p is 3 modulo 4, it is 1.
NEEDS(ROOT_CORRECTION);
