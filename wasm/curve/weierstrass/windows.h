// The coefficients that drive a variable-base multiplication, and which additions can go wrong.
//
// The usual addition is wrong for equal points and for the identity. From the top window down, the
// sum so far is multiplied by 32 and gains one table entry for each part of the scalar. As a
// multiple of P that sum is even and not zero, and the entry is odd, so the two differ as integers.
// Before the last window both are far below n (the sum is at most n/32 + 31), so they differ modulo
// n too. With GLV the same holds of pairs of integers, which are then far shorter than any pair
// that stands for zero. So only the last window needs the complete addition.
#pragma once

#include "curve/weierstrass/parameters.h"
#include "scalar/recode.h"

#if CURVE_HAS_GLV
#include "scalar/glv.h"
#define PARTS 2
#define WINDOWS WINDOWS_FOR(GLV_HALF_BITS)
#else
#define PARTS 1
#define WINDOWS FULL_WINDOWS
#endif

// Part 0 multiplies P; part 1, if there is one, multiplies (βx, y).
typedef struct {
  int8_t coefficient[PARTS][WINDOWS];
} windowed_scalar;

// For k in 1..n-1.
OUTLINE void window_scalar(windowed_scalar *r, const integer *k) {
  integer odd;
  make_odd(&odd, k);
#if CURVE_HAS_GLV
  integer halves[2];
  glv_split(halves, &odd);
  for (int part = 0; part < PARTS; part++) recode(r->coefficient[part], WINDOWS, &halves[part]);
#else
  recode(r->coefficient[0], WINDOWS, &odd);
#endif
}
