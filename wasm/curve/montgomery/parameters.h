// What a curve v² = u³ + Au² + u needs of constants.h, besides its field and its Weierstrass form.
#pragma once

#include "base/needs.h"
#include "constants.h"

NEEDS(CURVE_A24);     // (A - 2)/4
NEEDS(CURVE_SHIFT);   // the element A/3, which is x - u between the two forms
NEEDS(COFACTOR_BITS); // the curve has n·2^COFACTOR_BITS points
