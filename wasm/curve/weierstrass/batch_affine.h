// Affine points of y² = x³ + ax + b, one in each lane and many at a time. A step divides by one
// slope per point, and all those divisions share an inversion, which makes this cheaper than
// projective coordinates: 5M + 2S a doubling and 5M + 1S an addition.
#pragma once

#include "curve/weierstrass/cold.h"
#include "curve/weierstrass/parameters.h"
#include "field/prime/divide.h"

// Two points, neither the identity, of magnitude 1.
typedef struct {
  fe x, y;
} lane_points;

// Each lane of r whose choice is true becomes that lane of a.
OUTLINE void replace_lanes(fe *r, const mask choices[2], const fe *a) {
  fe_select_lanes(r, choices[0], choices[1], a, r);
}

// The slope of the line through p and q, whose x must differ.
OUTLINE void chord_slope(fraction *slope, const lane_points *p, const lane_points *q) {
  fe_sub(&slope->numerator, &q->y, &p->y);   // [2]
  fe_sub(&slope->denominator, &q->x, &p->x); // [2]
}

// The slope of the tangent at p, on the curve whose a is `own_a`, or CURVE_A if that is null. No
// point of odd order has y = 0.
OUTLINE void tangent_slope(fraction *slope, const lane_points *p, const fe *own_a) {
  fe square, rise, a;
  fe_sqr(&square, &p->x);
  fe_scale(&rise, &square, 3);
  fe_load(&a, CURVE_A);
  if (own_a) cold_copy(&a, own_a);
  fe_add(&slope->numerator, &rise, &a);      // [4]
  fe_add(&slope->denominator, &p->y, &p->y); // [2]
}

// r = p + q, given the slope of their line, its square, and the x of q. r may be p or q.
//
//   x3 = λ² - x1 - x2,  y3 = λ(x1 - x3) - y1
OUTLINE void add_along(lane_points *r, const lane_points *p, const fe *q_x, const fe *slope,
                       const fe *square) {
  fe product, run, x3, y3;
  fe_sub(&x3, square, &p->x);
  fe_sub(&x3, &x3, q_x);    // [3]
  fe_sub(&run, &p->x, &x3); // [4]
  fe_shrink(&r->x, &x3);
  fe_mul(&product, slope, &run);
  fe_sub(&y3, &product, &p->y); // [2]
  fe_shrink(&r->y, &y3);
}
