// Double-and-add. For l bits of weight w: l - 1 doublings and w - 1 additions.
#pragma once

#include "lab/multiply/scalar.h"

OUTLINE void multiply_binary_var(point *r, const scalar *k, const point *base) {
  point p = {0};
  point_lift_var(&p, base);
  point_copy(r, &p);
  announce(NOTE_SCAN);
  for (int i = scalar_length_var(k) - 2; i >= 0; i--) {
    point_double_var(r, r);
    if (scalar_bit(k, i)) point_add_var(r, r, &p);
  }
  points_to_affine_var(r, 1, false);
}
