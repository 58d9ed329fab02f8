// A curve whose a is neither 0 nor -3 may be isomorphic to one with a = -3, which has cheaper
// doublings, by (x, y) -> (x·s², y·s³) for a constant s. If CURVE_IS_MAPPED, the module computes on
// that image, all the CURVE_* constants describe the image, and points are mapped as they are read
// and written. Otherwise these functions do nothing.
#pragma once

#include "curve/weierstrass/parameters.h"
#include "field/prime.h"

// Lane i of r is multiplied by constant i. It has magnitude 1 afterwards, and at most 7 before.
OUTLINE void multiply_by_constants(fe *r, const int64_t first[FE_LIMBS],
                                   const int64_t second[FE_LIMBS]) {
  fe factors, other;
  fe_load(&factors, first);
  fe_load(&other, second);
  fe_pair(&factors, &factors, 0, &other, 1);
  fe_mul(r, r, &factors);
}

INLINE void map_x(fe *x) {
  if (CURVE_IS_MAPPED) multiply_by_constants(x, MAP_X, MAP_X);
}

INLINE void map_y(fe *y) {
  if (CURVE_IS_MAPPED) multiply_by_constants(y, MAP_Y, MAP_Y);
}

INLINE void unmap_y(fe *y) {
  if (CURVE_IS_MAPPED) multiply_by_constants(y, UNMAP_Y, UNMAP_Y);
}

// Gives the (x | y) that `xy` is the image of: itself, or else `room` with that point in it.
INLINE const fe *unmapped_point(fe *room, const fe *xy) {
  if (!CURVE_IS_MAPPED) return xy;
  fe_copy(room, xy);
  multiply_by_constants(room, UNMAP_X, UNMAP_Y);
  return room;
}
