// The Montgomery ladder, which keeps q = p + base. For l bits: one doubling and l - 1 steps.
#pragma once

#include "lab/multiply/scalar.h"

// (p, q) = (base, 2·base)
OUTLINE void ladder_start_var(point *p, point *q, const point *base) {
  point_lift_var(p, base);
  point_copy(q, p);
  point_double_var(q, q);
}

// (p, q) = (2p, p + q)
INLINE void ladder_step_var(point *p, point *q) {
  if (!image.has_y) return point_step_var(p, q);
  point_add_var(q, p, q);
  point_double_var(p, p);
}

// Makes p affine.
INLINE void ladder_finish_var(point *p, const point *q) {
  if (image.has_y)
    points_to_affine_var(p, 1, false);
  else
    point_recover_var(p, q);
}

OUTLINE void multiply_ladder_var(point *r, const scalar *k, const point *base) {
  point next = {0};
  ladder_start_var(r, &next, base);
  announce(NOTE_SCAN);
  int swapped = 0;
  for (int i = scalar_length_var(k) - 2; i >= 0; i--) {
    int bit = scalar_bit(k, i);
    point_swap(r, &next, mask_if_odd(swapped ^ bit));
    swapped = bit;
    ladder_step_var(r, &next);
  }
  point_swap(r, &next, mask_if_odd(swapped));
  ladder_finish_var(r, &next);
}
