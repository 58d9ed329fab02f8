// What all coordinates share on ax² + y² = 1 + dx²y². a is a square and d is not, so every formula
// is complete: it has no exceptions, and no denominator is ever zero.
//
// Here and in the formulas, a number in brackets is a magnitude above 1.
#pragma once

#include "lab/field/prime.h"
#include "lab/point/system.h"

OUTLINE bool is_on_curve_var(const point *p) {
  fe xx, yy, sum, term;
  fe_sqr(&xx, &p->x);
  fe_sqr(&yy, &p->y);
  fe_mul_by(&sum, &xx, CURVE_A);
  fe_add(&sum, &sum, &yy); // [2]
  fe_set_bit(&term, 1);
  fe_sub(&sum, &sum, &term); // [3]
  fe_mul(&term, &xx, &yy);
  fe_mul_by(&term, &term, CURVE_D);
  fe_sub(&sum, &sum, &term); // [4]
  return fe_is_zero_var(&sum);
}

OUTLINE void edwards_negate(point *r, const point *p) {
  point_copy(r, p);
  fe_negate(&r->x, &p->x);
}

// xx = X1X2, yy = Y1Y2 and cross = X1Y2 + Y1X2 [3], in 3M.
OUTLINE void edwards_products(fe *xx, fe *yy, fe *cross, const point *p, const point *q) {
  fe sum;
  fe_mul(xx, &p->x, &q->x);
  fe_mul(yy, &p->y, &q->y);
  fe_add(cross, &p->x, &p->y); // [2]
  fe_add(&sum, &q->x, &q->y);  // [2]
  fe_mul(cross, cross, &sum);
  fe_sub(cross, cross, xx);
  fe_sub(cross, cross, yy);
}

// xx = X², yy = Y² and cross = 2XY [3], in 3S.
OUTLINE void edwards_squares(fe *xx, fe *yy, fe *cross, const point *p) {
  fe_sqr(xx, &p->x);
  fe_sqr(yy, &p->y);
  fe_add(cross, &p->x, &p->y); // [2]
  fe_sqr(cross, cross);
  fe_sub(cross, cross, xx);
  fe_sub(cross, cross, yy);
}
