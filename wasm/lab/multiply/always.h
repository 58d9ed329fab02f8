// Double-and-add-always: every sum is computed, and a mask keeps it or not. For l bits: l - 1
// doublings and as many additions.
#pragma once

#include "lab/multiply/scalar.h"

OUTLINE void multiply_always_var(point *r, const scalar *k, const point *base) {
  point p = {0}, sum = {0};
  point_lift_var(&p, base);
  point_copy(r, &p);
  point_copy(&sum, &p);
  announce(NOTE_SCAN);
  for (int i = scalar_length_var(k) - 2; i >= 0; i--) {
    point_double_var(r, r);
    point_add_var(&sum, r, &p);
    point_swap(r, &sum, mask_if_odd(scalar_bit(k, i)));
  }
  points_to_affine_var(r, 1, false);
}
