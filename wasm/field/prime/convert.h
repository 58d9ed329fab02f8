// Between field elements and the integers in [0, p) that they stand for. field/prime.h has the
// contracts.
#pragma once

#include "field/prime/linear.h"
#include "field/prime/multiply.h"
#include "integer/digits.h"

#if !FIELD_IS_CHOSEN
static const integer MODULUS = {MODULUS_DIGITS};
#endif

// Balanced limbs of 0 <= a < 2^FE_BITS.
OUTLINE void limbs_from_integer(int64_t limbs[FE_LIMBS], const integer *a) {
  int64_t carry = 0;
  UNROLLED_FOR (int i = 0; i < FE_LIMBS; i++) {
    uint64_t bits = 0;
    UNROLLED_FOR (int j = 0; j < INTEGER_DIGITS; j++) {
      int shift = j * DIGIT_BITS - i * FE_LIMB_BITS;
      if (shift >= 0 && shift < FE_LIMB_BITS) bits |= (uint64_t)a->digit[j] << shift;
      if (shift < 0 && shift > -DIGIT_BITS) bits |= (uint64_t)a->digit[j] >> -shift;
    }
    int64_t value = (int64_t)(bits & (LIMB_RADIX - 1)) + carry;
    carry = i < TOP_LIMB ? (value + LIMB_HALF) >> FE_LIMB_BITS : 0;
    limbs[i] = value - carry * LIMB_RADIX;
  }
}

// The signed value of limbs of magnitude 1.
OUTLINE void integer_from_limbs(integer *r, const int64_t limbs[FE_LIMBS]) {
  int64_t sum = 0;
  UNROLLED_FOR (int j = 0; j < INTEGER_DIGITS; j++) {
    int64_t above = 0; // what the limbs that begin in this digit hold beyond its end
    UNROLLED_FOR (int i = 0; i < FE_LIMBS; i++) {
      int shift = i * FE_LIMB_BITS - j * DIGIT_BITS;
      if (shift < 0 || shift >= DIGIT_BITS) continue;
      sum += (int64_t)((uint64_t)limbs[i] << shift & DIGIT_MASK);
      above += limbs[i] >> (DIGIT_BITS - shift);
    }
    r->digit[j] = (int32_t)(j < TOP_DIGIT ? sum & DIGIT_MASK : sum + above * (1 << DIGIT_BITS));
    sum = (sum >> DIGIT_BITS) + above;
  }
}

// Brings the value of a product into [0, p). In Montgomery form it lies in (-p, p). Otherwise it
// is a small multiple of 2^FIELD_BITS, to which p is so close that the first step leaves it in
// (-p, 2p).
INLINE void make_canonical(integer *a) {
  if (!FE_MONTGOMERY) {
    integer_add_multiple(a, -integer_bits(a, FIELD_BITS), &MODULUS);
    integer_subtract_if(a, ~integer_is_negative(a), &MODULUS);
  }
  integer_lift(a, &MODULUS);
}

OUTLINE void fe_from_integers(fe *r, const integer values[FE_LANES]) {
  int64_t limbs[FE_LANES][FE_LIMBS];
  for (int lane = 0; lane < FE_LANES; lane++) limbs_from_integer(limbs[lane], &values[lane]);
  const int64_t *const lanes[] = {limbs[0], limbs[FE_LANES - 1]};
  EACH_WORD (i) r->word[i] = word_from_values(lanes, i);
  if (FE_MONTGOMERY) {
    fe factor;
    fe_load(&factor, FE_R_SQUARED);
    fe_mul_unhooked(r, r, &factor);
  } else if (TOP_LIMB_BITS == FE_LIMB_BITS) {
    fe_shrink(r, r); // a top limb that is full, and has no sign, can reach a whole radix
  }
}

OUTLINE void fe_to_integers(integer values[FE_LANES], const fe *a) {
  static const int64_t PLAIN_ONE[FE_LIMBS] = {1};
  fe plain;
  fe_load(&plain, PLAIN_ONE);
  fe_mul_unhooked(&plain, a, &plain);
  int64_t limbs[FE_LANES][FE_LIMBS];
  UNROLLED_FOR (int lane = 0; lane < FE_LANES; lane++) {
    UNROLLED_FOR (int i = 0; i < FE_LIMBS; i++) limbs[lane][i] = limb_value(plain.word, i, lane);
  }
  for (int lane = 0; lane < FE_LANES; lane++) {
    integer_from_limbs(&values[lane], limbs[lane]);
    make_canonical(&values[lane]);
  }
}

OUTLINE void fe_zero_lanes(mask zero[FE_LANES], const fe *a) {
  integer values[FE_LANES];
  fe_to_integers(values, a);
  for (int lane = 0; lane < FE_LANES; lane++) zero[lane] = integer_is_zero(&values[lane]);
}
