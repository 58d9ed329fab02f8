// What all coordinates share on y² = x³ + ax + b. The group has prime order, so y is never zero.
//
// Here and in the formulas, a number in brackets is a magnitude above 1.
#pragma once

#include "lab/field/prime.h"
#include "lab/point/system.h"

_Static_assert(A_VALUE == -3 || A_VALUE == 0, "the short doublings need a = -3 or a = 0");

OUTLINE bool is_on_curve_var(const point *p) {
  fe sum, term;
  fe_sqr(&sum, &p->x);
  fe_load(&term, CURVE_A);
  fe_add(&sum, &sum, &term); // [2]
  fe_mul(&sum, &sum, &p->x);
  fe_load(&term, CURVE_B);
  fe_add(&sum, &sum, &term); // [2]
  fe_sqr(&term, &p->y);
  fe_sub(&sum, &sum, &term); // [3]
  return fe_is_zero_var(&sum);
}

OUTLINE void prime_negate(point *r, const point *p) {
  point_copy(r, p);
  fe_negate(&r->y, &p->y);
}

// r = 3x² + a·z² [3], the numerator of a tangent's slope: 1M if a = -3, and 1S if a = 0, when z
// is not read.
OUTLINE void tangent_numerator(fe *r, const fe *x, const fe *z) {
  if (A_VALUE == 0) {
    fe_sqr(r, x);
  } else {
    fe difference, sum;
    fe_sub(&difference, x, z); // [2]
    fe_add(&sum, x, z);        // [2]
    fe_mul(r, &difference, &sum);
  }
  fe_scale(r, r, 3);
}
