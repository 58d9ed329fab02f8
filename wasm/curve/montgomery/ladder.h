// The Montgomery ladder over a clamped scalar: FIELD_BITS bits in little-endian bytes, the highest
// set and the lowest COFACTOR_BITS clear. It ends on a clear bit, so the product is the first
// point.
#pragma once

#include "curve/montgomery/x_only.h"
#include "field/prime/divide.h"

#define LADDER_TOP_BIT (FIELD_BITS - 1)

// Whether bit i differs from the one above it, which for the top bit is clear.
INLINE mask ladder_crosses(const uint8_t *k, int i) {
  int above = i < LADDER_TOP_BIT ? k[(i + 1) / 8] >> (i + 1) % 8 : 0;
  return mask_if_odd((uint32_t)(k[i / 8] >> i % 8 ^ above));
}

// r = the u of k·P in lane 0, from that of P in both lanes; zero for the identity.
OUTLINE void ladder_multiply(fe *r, const uint8_t *k, const fe *u) {
  paired_ladder s;
  fe one, constants;
  fe_load(&one, FE_ONE);
  fe_pair(&s.x, &one, 0, u, 1);
  fe_scale_lanes(&s.z, &one, 0, 1);
  fe_scale(&constants, &one, CURVE_A24);
  fe_pair(&constants, &constants, 0, u, 1);
  fe_prepare(&s.constants, &constants);
  for (int i = LADDER_TOP_BIT; i >= 0; i--) paired_ladder_step(&s, ladder_crosses(k, i));
  fe_invert_first_lane(r, &s.z);
  fe_mul(r, r, &s.x);
}

// The same with a point in each lane, leaving the division to the caller. The identity is 0/1.
OUTLINE void ladder_multiply_lanes(fraction *r, const uint8_t *k, const fe *u) {
  lane_ladders s;
  fe zero, one;
  fe_load(&zero, FE_ZERO);
  fe_load(&one, FE_ONE);
  fe_prepare(&s.x1, u);
  fe_copy(&s.x2, &one);
  fe_copy(&s.z2, &zero);
  fe_copy(&s.x3, u);
  fe_copy(&s.z3, &one);
  for (int i = LADDER_TOP_BIT; i >= 0; i--) lane_ladders_step(&s, ladder_crosses(k, i));

  mask is_identity[2];
  fe_zero_lanes(is_identity, &s.z2);
  fe_select_lanes(&r->numerator, is_identity[0], is_identity[1], &zero, &s.x2);
  fe_select_lanes(&r->denominator, is_identity[0], is_identity[1], &one, &s.z2);
}
