// Linear operations of field/prime.h as calls, for code that runs a few times in a multiplication.
// Expanded in place, each would add a hundred bytes or more to the download.
#pragma once

#include "field/prime.h"

OUTLINE void cold_load(fe *r, const int64_t limbs[FE_LIMBS]) { fe_load(r, limbs); }
OUTLINE void cold_copy(fe *r, const fe *a) { fe_copy(r, a); }
OUTLINE void cold_add(fe *r, const fe *a, const fe *b) { fe_add(r, a, b); }
OUTLINE void cold_sub(fe *r, const fe *a, const fe *b) { fe_sub(r, a, b); }

// From two points as (x | y) each, to their (x | x') and (y | y'), or back again.
OUTLINE void transpose(fe *first, fe *second, const fe *a, const fe *b) {
  fe firsts;
  fe_pair(&firsts, a, 0, b, 0);
  fe_pair(second, a, 1, b, 1);
  fe_copy(first, &firsts);
}

// r = (lane i of a | lane j of b)
OUTLINE void cold_pair(fe *r, const fe *a, int i, const fe *b, int j) {
  fe of_a[2], of_b[2];
  transpose(&of_a[0], &of_a[1], a, a);
  transpose(&of_b[0], &of_b[1], b, b);
  transpose(r, &of_a[1 - i], &of_a[i], &of_b[j]);
}
