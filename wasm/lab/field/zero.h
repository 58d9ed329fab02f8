// Whether an element of a prime field is zero, nearly always without the product and the conversion
// of fe_zero_lanes, which would distort the lab's timings.
#pragma once

#include "field/prime.h"

// A length in bits that lane 0 of a stays below. The lower limbs add less than 4 to the highest.
INLINE int value_bits_var(const fe *a) {
  UNROLLED_FOR (int i = TOP_LIMB; i >= 0; i--) {
    int32_t highest = (int32_t)limb_value(a->word, i, 0);
    if (highest) return i * FE_LIMB_BITS + 32 - __builtin_clz((uint32_t)__builtin_abs(highest) + 4);
  }
  return 0;
}

// Whether lane 0 of a is zero, for any m(a). A zero is j·p for a j that the length of a bounds, and
// the lowest limb alone tells what j would have to be.
OUTLINE bool fe_is_zero_var(const fe *a) {
  int j_bits = value_bits_var(a) - (FIELD_BITS - 1);
  if (j_bits < FE_LIMB_BITS) {
    uint32_t bound = j_bits > 0 ? 1u << j_bits : 0;
    uint32_t j = (uint32_t)limb_value(a->word, 0, 0) * MODULUS_INVERSE;
    if (((j + bound) & (LIMB_RADIX - 1)) > 2 * bound) return false;
  }
  mask zero[FE_LANES];
  fe_zero_lanes(zero, a);
  return zero[0];
}
