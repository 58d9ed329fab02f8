// Double-and-add. For l bits of weight w: l - 1 doublings and w - 1 additions.
#pragma once

#include "lab/multiply/scalar.h"

OUTLINE void multiply_binary_var(const coordinates *system, point *r, const scalar *k,
                                 const point *base) {
  point p;
  point_lift(system, &p, base);
  point_copy(r, &p);
  HOOK(OP_SCAN);
  for (int i = scalar_length_var(k) - 2; i >= 0; i--) {
    point_double_var(system, r, r);
    if (scalar_bit(k, i)) point_add_var(system, r, r, &p);
  }
  points_to_affine_var(system, r, 1);
}
