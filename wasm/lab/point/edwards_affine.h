// Affine coordinates on a twisted Edwards curve.
#pragma once

#include "lab/point/edwards_curve.h"

// r = (x/x_under, y/y_under), both divisions sharing an inversion. 5M + 1I.
OUTLINE void affine_divide_var(point *r, const fe *x, const fe *x_under, const fe *y,
                               const fe *y_under) {
  fe inverse, t;
  fe_mul(&inverse, x_under, y_under);
  fe_inverse_var(&inverse, &inverse);
  fe_mul(&t, &inverse, y_under);
  fe_mul(&r->x, x, &t);
  fe_mul(&t, &inverse, x_under);
  fe_mul(&r->y, y, &t);
  fe_set_bit(&r->z, 1);
}

// x3 = 2xy/(ax² + y²), y3 = (y² - ax²)/(2 - ax² - y²). 5M + 3S + 1m_a + 1I.
OUTLINE void affine_double_var(point *r, const point *p) {
  fe xx, yy, cross, x_under, y_under;
  edwards_squares(&xx, &yy, &cross, p);
  fe_mul_by(&xx, &xx, CURVE_A);
  fe_add(&x_under, &xx, &yy);           // [2]
  fe_scale(&y_under, &p->z, 2);         // [2]
  fe_sub(&y_under, &y_under, &x_under); // [4]
  fe_sub(&yy, &yy, &xx);                // [2]
  affine_divide_var(r, &cross, &x_under, &yy, &y_under);
}

// With t = d·x1x2y1y2: x3 = (x1y2 + y1x2)/(1 + t), y3 = (y1y2 - a·x1x2)/(1 - t).
// 9M + 1m_a + 1m_d + 1I.
OUTLINE void affine_add_var(point *r, const point *p, const point *q) {
  fe xx, yy, cross, t, x_under, y_under;
  edwards_products(&xx, &yy, &cross, p, q);
  fe_mul(&t, &xx, &yy);
  fe_mul_by(&t, &t, CURVE_D);
  fe_add(&x_under, &p->z, &t); // [2]
  fe_sub(&y_under, &p->z, &t); // [2]
  fe_mul_by(&xx, &xx, CURVE_A);
  fe_sub(&yy, &yy, &xx); // [2]
  affine_divide_var(r, &cross, &x_under, &yy, &y_under);
}

static const coordinates AFFINE = {
    .twice = affine_double_var,
    .add = affine_add_var,
    .negate = edwards_negate,
};
