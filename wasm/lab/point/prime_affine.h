// Affine coordinates on a prime curve.
#pragma once

#include "lab/point/prime_curve.h"

// The sum of p and the point with abscissa x2 on the line through p of slope rise/run:
// x3 = λ² - x1 - x2, y3 = λ(x1 - x3) - y1. 2M + 1S + 1I.
OUTLINE void affine_follow_line_var(point *r, const point *p, const fe *x2, const fe *rise,
                                    const fe *run) {
  fe slope, x3, y3;
  fe_inverse_var(&slope, run);
  fe_mul(&slope, &slope, rise);
  fe_sqr(&x3, &slope);
  fe_sub(&x3, &x3, &p->x); // [2]
  fe_sub(&x3, &x3, x2);    // [3]
  fe_sub(&y3, &p->x, &x3); // [4]
  fe_mul(&y3, &y3, &slope);
  fe_sub(&y3, &y3, &p->y); // [2]
  fe_shrink(&r->x, &x3);
  fe_shrink(&r->y, &y3);
  fe_set_bit(&r->z, 1);
}

// λ = (3x² + a)/2y. 2M + 2S + 1I.
OUTLINE void affine_double_var(point *r, const point *p) {
  fe rise, run, a;
  fe_load(&a, CURVE_A);
  fe_sqr(&rise, &p->x);
  fe_scale(&rise, &rise, 3); // [3]
  fe_add(&rise, &rise, &a);  // [4]
  fe_scale(&run, &p->y, 2);  // [2]
  affine_follow_line_var(r, p, &p->x, &rise, &run);
}

// λ = (y2 - y1)/(x2 - x1). 2M + 1S + 1I.
OUTLINE void affine_add_var(point *r, const point *p, const point *q) {
  fe rise, run;
  fe_sub(&rise, &q->y, &p->y); // [2]
  fe_sub(&run, &q->x, &p->x);  // [2]
  if (!fe_is_zero_var(&run))
    affine_follow_line_var(r, p, &q->x, &rise, &run);
  else if (fe_is_zero_var(&rise))
    affine_double_var(r, p);
  else
    point_set_identity(r);
}

static const coordinates AFFINE = {
    .twice = affine_double_var,
    .add = affine_add_var,
    .negate = prime_negate,
};
