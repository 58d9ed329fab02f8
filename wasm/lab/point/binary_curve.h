// What all coordinates share on y² + xy = x³ + ax² + b over GF(2^m).
//
// a is 0 or 1, so a product by it is free. m_b and m_c are products by b and by c = b^(1/4), which
// vanish on the Koblitz curves, where b = 1. The point with x = 0 has order 2.
#pragma once

#include "lab/field/binary.h"

#include "curve/binary/codec.h"
#include "lab/point/system.h"

INLINE bool is_on_curve_var(const point *p) {
  return check_with_y(&p->x, &p->y) != STATUS_NOT_ON_CURVE;
}

// r = r + a·value
INLINE void add_times_a(fe *r, const fe *value) {
  if (CURVE_A) fe_add(r, r, value);
}

// -(x, y) = (x, x + y)
OUTLINE void binary_negate_affine(point *r, const point *p) {
  point_copy(r, p);
  fe_add(&r->y, &p->x, &p->y);
}
