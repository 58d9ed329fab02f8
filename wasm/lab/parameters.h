// What the lab needs of constants.h, besides its field. scripts/kinds/lab derives it.
#pragma once

#include "base/needs.h"
#include "constants.h"

// COORDINATES_*, INVERSION_*, METHOD_* and OPERATION_* number the records of src/catalog, and
// POINT_* the verdicts of src/study/lab/layout.ts.
NEEDS(COORDINATES_COUNT);
NEEDS(INVERSION_FERMAT);
NEEDS(METHOD_BINARY);
NEEDS(OPERATION_MUL);
NEEDS(POINT_ACCEPTED);

NEEDS(SCALAR_BYTES); // the length of a scalar, which may exceed that of a field element
NEEDS(POINT_HAS_T);  // whether points have a fourth coordinate, as on Edwards curves

#ifdef FE_BACK_END                                    // over a prime field
NEEDS(CURVE_A);                                       // the element a
NEEDS(A_VALUE);                                       // the same as a small number
NEEDS_INITIALIZER(int32_t[], FERMAT_EXPONENT_DIGITS); // p - 2, as an integer
#if POINT_HAS_T
NEEDS(CURVE_D); // the elements d and 2d
NEEDS(CURVE_TWICE_D);
#else
NEEDS(CURVE_B); // the element b
#endif
#endif
