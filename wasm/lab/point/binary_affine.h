// Affine coordinates on a binary curve. Either operation costs 1M + 1S + 1D.
#pragma once

#include "lab/point/binary_curve.h"

// The sum of p and a point on the line through p of slope λ, given x1 + x2:
// x3 = λ² + λ + x1 + x2 + a, y3 = λ(x1 + x3) + x3 + y1. x_sum is null for a tangent.
OUTLINE void affine_follow_line(point *r, const point *p, const fe *slope, const fe *x_sum) {
  fe x3, t;
  fe_sqr(&x3, slope);
  fe_add(&x3, &x3, slope);
  if (x_sum) fe_add(&x3, &x3, x_sum);
  add_times_a(&x3, &p->z);
  fe_add(&t, &p->x, &x3);
  fe_mul(&t, slope, &t);
  fe_add(&t, &t, &x3);
  fe_add(&r->y, &t, &p->y);
  fe_copy(&r->x, &x3);
  fe_set_bit(&r->z, 1);
}

// λ = x + y/x
OUTLINE void affine_double_var(point *r, const point *p) {
  if (fe_is_zero_var(&p->x)) return point_set_identity(r);
  fe slope;
  fe_quotient_var(&slope, &p->y, &p->x);
  fe_add(&slope, &slope, &p->x);
  affine_follow_line(r, p, &slope, NULL);
}

// λ = (y1 + y2)/(x1 + x2)
OUTLINE void affine_add_var(point *r, const point *p, const point *q) {
  fe slope, x_sum;
  fe_add(&slope, &p->y, &q->y);
  fe_add(&x_sum, &p->x, &q->x);
  if (fe_is_zero_var(&x_sum)) {
    return fe_is_zero_var(&slope) ? affine_double_var(r, p) : point_set_identity(r);
  }
  fe_quotient_var(&slope, &slope, &x_sum);
  affine_follow_line(r, p, &slope, &x_sum);
}

static const coordinates AFFINE = {
    .twice = affine_double_var,
    .add = affine_add_var,
    .negate = binary_negate_affine,
};
