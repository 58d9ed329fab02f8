// The digits that drive a variable-base multiplication, and which additions can go wrong.
//
// From the top window down, the sum so far is multiplied by 32 and gains one table entry for each
// part of the scalar. Before the last window that sum is a multiple of P of at most n/32 + 31 (with
// GLV, a pair far shorter than any in the lattice) and never ± the entry, which has the other
// parity. So only in the last window can an addition meet equal points or the identity.
#pragma once

#include "curve/weierstrass/recode.h"

#if CURVE_HAS_GLV
#include "curve/weierstrass/glv.h"
#define PARTS 2
#define WINDOWS WINDOWS_FOR(GLV_HALF_BITS)
#else
#define PARTS 1
#define WINDOWS FULL_WINDOWS
#endif

// Part 0 multiplies P; part 1, if there is one, multiplies (βx, y).
typedef struct {
  int8_t digit[PARTS][WINDOWS];
} windowed_scalar;

// For k in 1..n-1.
OUTLINE void window_scalar(windowed_scalar *r, const integer *k) {
  integer odd;
  make_odd(&odd, k);
#if CURVE_HAS_GLV
  integer halves[2];
  glv_split(halves, &odd);
  for (int part = 0; part < PARTS; part++) recode(r->digit[part], WINDOWS, &halves[part]);
#else
  recode(r->digit[0], WINDOWS, &odd);
#endif
}
