// Whether an element of a prime field is zero, nearly always without the product and the conversion
// of fe_zero_lanes, which would distort the lab's timings.
#pragma once

#include "field/prime.h"

// A bound on the size of lane 0 of a, in whole multiples of p. It is LIMB_RADIX or more where the
// true one may be. The lower limbs add less than 4 to the highest that is not zero.
INLINE uint64_t multiples_of_p_var(const fe *a) {
  int top = TOP_LIMB;
  while (top > 0 && limb_value(a->word, top, 0) == 0) top--;
  uint64_t size = (uint64_t)__builtin_llabs(limb_value(a->word, top, 0)) + 4;
  int shift = top * FE_LIMB_BITS - (FIELD_BITS - 1);
  if (shift < 0) return shift > -32 ? size >> -shift : 0;
  return shift < FE_LIMB_BITS ? size << shift : LIMB_RADIX;
}

// Whether lane 0 of a is zero, for any m(a). A zero is j·p for a j within that bound, and the
// lowest limb alone tells what j would have to be, modulo the radix.
OUTLINE bool fe_is_zero_var(const fe *a) {
  uint64_t bound = multiples_of_p_var(a);
  uint64_t j = (uint64_t)limb_value(a->word, 0, 0) * MODULUS_INVERSE;
  if (((j + bound) & (LIMB_RADIX - 1)) > 2 * bound) return false;
  mask zero[FE_LANES];
  fe_zero_lanes(zero, a);
  return zero[0];
}
