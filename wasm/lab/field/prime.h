// A prime field as the lab uses it: field/prime.h in one lane, and a choice of inversion.
//
// Between point operations every coordinate has magnitude 1 and comes from a product or from
// fe_shrink, so no value grows from one operation to the next.
#pragma once

#include "field/prime.h"
#include "lab/parameters.h"

extern int chosen_inversion; // an INVERSION_*, which entry/lab.h holds

INLINE void fe_set_bit(fe *r, bool one) { fe_load(r, one ? FE_ONE : FE_ZERO); }

// r = constant·a. It is a whole product even where the constant is small, as published counts have
// it.
OUTLINE void fe_mul_by(fe *r, const fe *a, const int64_t constant[FE_LIMBS]) {
  HOOK(constant == CURVE_A ? OP_MUL_BY_A : OP_MUL_CONSTANT);
  fe factor;
  fe_load(&factor, constant);
  fe_mul_unhooked(r, a, &factor);
}

// A zero is j·p for a small j, and the lowest limb alone tells what j would have to be. That spares
// nearly every call the product and conversion of fe_zero_lanes, which would distort the timings.
OUTLINE bool fe_is_zero_var(const fe *a) {
  const uint64_t j_bound = (uint64_t)16 << (FE_LIMBS * FE_LIMB_BITS - FIELD_BITS);
  uint64_t j = (uint64_t)limb_value(a->word, 0, 0) * MODULUS_INVERSE;
  if (((j + j_bound) & (LIMB_RADIX - 1)) > 2 * j_bound) return false;
  mask zero;
  fe_zero_lanes(&zero, a);
  return zero;
}

// r = 1/a, for a non-zero a of magnitude at most 3.
OUTLINE void fe_inverse_var(fe *r, const fe *a) {
  static const integer MODULUS_LESS_TWO = {FERMAT_EXPONENT_DIGITS};
  HOOK(OP_INVERT);
  if (chosen_inversion == INVERSION_FERMAT)
    fe_power(r, a, &MODULUS_LESS_TWO);
  else
    fe_invert_first_lane(r, a);
  HOOK(OP_END);
}

// From FIELD_BYTES big-endian bytes, which must hold less than p.
OUTLINE void fe_read(fe *r, const uint8_t *bytes) {
  integer value;
  integer_from_bytes(&value, bytes, FIELD_BYTES);
  fe_from_integers(r, &value);
}

OUTLINE void fe_write(uint8_t *bytes, const fe *a) {
  integer value;
  fe_to_integers(&value, a);
  integer_to_bytes(bytes, FIELD_BYTES, &value);
}

#include "lab/field/probes.h"

#if WITH_HOOKS
PROBE_UNARY(fe_negate, HOOK(OP_ADD))
PROBE_UNARY(fe_shrink, HOOK(OP_MOVE))
PROBE_BINARY(fe_sub, HOOK(OP_ADD))
PROBE_WITH(fe_scale, int, HOOK(OP_ADD))
PROBE_WITH(fe_mul_by, const int64_t *, )
#define fe_negate probed_fe_negate
#define fe_shrink probed_fe_shrink
#define fe_sub probed_fe_sub
#define fe_scale probed_fe_scale
#define fe_mul_by probed_fe_mul_by
#endif
