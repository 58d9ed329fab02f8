// The López-Dahab x-only ladder as two coordinate systems: one recovers y, and one works on
// collapsed points and never forms it. The formulas are those that the exchange modules use.
#pragma once

#include "curve/binary/lopez_dahab_x.h"
#include "lab/point/binary_affine_x.h"

extern fe_factor base_x; // entry/lab_binary.c holds it

OUTLINE void x_only_lift(point *p) { fe_prepare(&base_x, &p->x); }

INLINE void to_x_point(x_point *r, const point *p) {
  fe_copy(&r->x, &p->x);
  fe_copy(&r->z, &p->z);
}

INLINE void from_x_point(point *r, const x_point *p) {
  fe_copy(&r->x, &p->x);
  fe_copy(&r->z, &p->z);
}

INLINE void to_x_ladder(x_ladder *r, const point *p, const point *q) {
  to_x_point(&r->low, p);
  to_x_point(&r->high, q);
}

OUTLINE void x_only_double(point *r, const point *p) {
  x_point twice;
  fe_factor z;
  to_x_point(&twice, p);
  fe_prepare(&z, &p->z);
  x_double(&twice, &z);
  from_x_point(r, &twice);
}

OUTLINE void x_only_step(point *p, point *q, const point *base) {
  (void)base; // x_only_lift has prepared its x
  x_ladder ladder;
  to_x_ladder(&ladder, p, q);
  x_ladder_step(&ladder, &base_x);
  from_x_point(p, &ladder.low);
  from_x_point(q, &ladder.high);
}

OUTLINE void x_only_recover_var(point *p, const point *q, const point *base) {
  x_ladder ladder;
  to_x_ladder(&ladder, p, q);
  x_ladder_recover(&p->x, &p->y, &ladder, &base->x, &base->y, fe_inverse_var);
  fe_set_bit(&p->z, 1);
}

static const coordinates LOPEZ_DAHAB_X = {
    .twice = x_only_double,
    .lift = x_only_lift,
    .step = x_only_step,
    .recover = x_only_recover_var,
    .admit = has_nonzero_x_var,
};

// A collapsed point has its sign T(y/x), 0 or 1, in place of y. Only points of order n have one.
OUTLINE bool collapse_var(point *p) {
  if (check_with_y(&p->x, &p->y) != STATUS_OK) return false;
  encoded_point encoded = {.form = FORM_UNCOMPRESSED, .x = p->x, .y = p->y};
  change_form(&encoded, FORM_COLLAPSED);
  fe_set_bit(&p->y, encoded.bit);
  return true;
}

OUTLINE void expand(point *p) {
  encoded_point encoded = {.form = FORM_COLLAPSED, .x = p->x, .bit = fe_low_bit(&p->y)};
  fe_invert(&encoded.x_inverse, &p->x);
  change_form(&encoded, FORM_UNCOMPRESSED);
  fe_copy(&p->y, &encoded.y);
}

OUTLINE void collapsed_recover_var(point *p, const point *q, const point *base) {
  x_ladder ladder;
  to_x_ladder(&ladder, p, q);
  mask flipped = x_ladder_collapse_antao(&p->x, &ladder, &base->x, fe_inverse_var);
  fe_add_bit(&p->y, &base->y, flipped);
  fe_set_bit(&p->z, 1);
}

static const coordinates COLLAPSED = {
    .twice = x_only_double,
    .lift = x_only_lift,
    .step = x_only_step,
    .recover = collapsed_recover_var,
    .admit = collapse_var,
    .release = expand,
};
