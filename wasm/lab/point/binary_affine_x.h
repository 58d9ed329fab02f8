// The affine x-only ladder on a binary curve. López and Dahab, "Fast multiplication on elliptic
// curves over GF(2^m) without precomputation" (1999).
#pragma once

#include "lab/point/binary_curve.h"

// Both x-only ladders divide by the x of their input.
OUTLINE bool has_nonzero_x_var(point *p) { return !fe_is_zero_var(&p->x); }

// x² + b/x². 1S + 1D.
OUTLINE void affine_x_double_var(point *r, const point *p) {
  if (point_is_identity_var(p) || fe_is_zero_var(&p->x)) return point_set_identity(r);
  fe xx, t;
  fe_sqr(&xx, &p->x);
  fe_load(&t, CURVE_B);
  fe_quotient_var(&t, &t, &xx);
  fe_add(&r->x, &xx, &t);
  fe_set_bit(&r->z, 1);
}

// x + t + t², with t = x1/(x1 + x2) and x that of the difference. 1S + 1D.
OUTLINE void affine_x_add_var(point *q, const point *p, const point *base) {
  if (point_is_identity_var(p) || point_is_identity_var(q)) return point_copy(q, base);
  fe t, tt;
  fe_add(&t, &p->x, &q->x);
  if (fe_is_zero_var(&t)) return point_set_identity(q); // they differ, so they are opposite
  fe_quotient_var(&t, &p->x, &t);
  fe_sqr(&tt, &t);
  fe_add(&t, &t, &tt);
  fe_add(&q->x, &t, &base->x);
}

// 2S + 2D.
OUTLINE void affine_x_step_var(point *p, point *q, const point *base) {
  affine_x_add_var(q, p, base);
  affine_x_double_var(p, p);
}

// y1 = (x1 + x)((x1 + x)(x2 + x) + x² + y)/x + y. 2M + 1S + 1D.
OUTLINE void affine_x_recover_var(point *p, const point *q, const point *base) {
  if (point_is_identity_var(q)) return binary_negate_affine(p, base);
  fe first, t, xx;
  fe_add(&first, &p->x, &base->x);
  fe_add(&t, &q->x, &base->x);
  fe_mul(&t, &first, &t);
  fe_sqr(&xx, &base->x);
  fe_add(&t, &t, &xx);
  fe_add(&t, &t, &base->y);
  fe_mul(&t, &first, &t);
  fe_quotient_var(&t, &t, &base->x);
  fe_add(&p->y, &t, &base->y);
}

static const coordinates AFFINE_X = {
    .twice = affine_x_double_var,
    .step = affine_x_step_var,
    .recover = affine_x_recover_var,
    .admit = has_nonzero_x_var,
};
