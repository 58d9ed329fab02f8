// Signed integers a little wider than the field: scalars, and field elements on their way to bytes
// or through an inversion. Everything here runs in constant time, and results may alias operands.
#pragma once

#include "base/mask.h"
#include "integer/parameters.h"

#define DIGIT_BITS 30
#define DIGIT_MASK ((1 << DIGIT_BITS) - 1)

// The sum of digit[i]·2^(30i). The top digit carries the sign; the others lie in [0, 2^30).
typedef struct {
  int32_t digit[INTEGER_DIGITS];
} integer;

#define TOP_DIGIT (INTEGER_DIGITS - 1)

INLINE mask integer_is_negative(const integer *a) { return mask_if_negative(a->digit[TOP_DIGIT]); }

INLINE mask integer_is_odd(const integer *a) { return mask_if_odd((uint32_t)a->digit[0]); }

INLINE mask integer_is_zero(const integer *a) {
  int32_t any = 0;
  for (int i = 0; i < INTEGER_DIGITS; i++) any |= a->digit[i];
  return mask_if_zero((uint32_t)any);
}

// r = j·a + k·b + c, for |j| + |k| <= 2^31. The result must fit.
OUTLINE void integer_combine(integer *r, int32_t j, const integer *a, int32_t k, const integer *b,
                             int32_t c) {
  int64_t sum = c;
  UNROLLED_FOR (int i = 0; i < INTEGER_DIGITS; i++) {
    sum += (int64_t)j * a->digit[i] + (int64_t)k * b->digit[i];
    r->digit[i] = (int32_t)(i < TOP_DIGIT ? sum & DIGIT_MASK : sum);
    sum >>= DIGIT_BITS;
  }
}

// a += k·b
INLINE void integer_add_multiple(integer *a, int32_t k, const integer *b) {
  integer_combine(a, 1, a, k, b, 0);
}

// a += c
INLINE void integer_add_small(integer *a, int32_t c) { integer_combine(a, 1, a, 0, a, c); }

INLINE mask integer_is_less(const integer *a, const integer *b) {
  integer difference;
  integer_combine(&difference, 1, a, -1, b, 0);
  return integer_is_negative(&difference);
}

// a = choice ? -a : a
INLINE void integer_negate_if(integer *a, mask choice) {
  integer_combine(a, choice | 1, a, 0, a, 0);
}

// a = choice ? modulus - a : a
INLINE void integer_negate_mod_if(integer *a, mask choice, const integer *modulus) {
  integer_combine(a, choice | 1, a, choice & 1, modulus, 0);
}

// a = keep ? a : otherwise
INLINE void integer_keep_if(integer *a, mask keep, int32_t otherwise) {
  integer_combine(a, keep & 1, a, 0, a, ~keep & otherwise);
}

// a -= choice ? b : 0
INLINE void integer_subtract_if(integer *a, mask choice, const integer *b) {
  integer_add_multiple(a, choice, b); // a true mask is -1
}

// Brings a from (-modulus, modulus) into [0, modulus).
INLINE void integer_lift(integer *a, const integer *modulus) {
  integer_add_multiple(a, integer_is_negative(a) & 1, modulus);
}

// floor(a / 2^position), correct in its low 30 bits, and exact if it fits them. The position is
// public and below 30·INTEGER_DIGITS.
INLINE int32_t integer_bits(const integer *a, int position) {
  int i = position / DIGIT_BITS;
  int64_t pair = a->digit[i];
  if (i < TOP_DIGIT) pair += (int64_t)a->digit[i + 1] * (1 << DIGIT_BITS);
  return (int32_t)(pair >> position % DIGIT_BITS);
}

// r = floor(a / 2^bits), for a public `bits` below 30.
INLINE void integer_shift_right(integer *r, const integer *a, int bits) {
  UNROLLED_FOR (int i = 0; i < INTEGER_DIGITS; i++) {
    int32_t rest = integer_bits(a, i * DIGIT_BITS + bits);
    r->digit[i] = i < TOP_DIGIT ? rest & DIGIT_MASK : rest;
  }
}

// Reads `length` big-endian bytes, which must fit.
OUTLINE void integer_from_bytes(integer *r, const uint8_t *bytes, int length) {
  uint64_t pending = 0;
  int bits = 0;
  for (int i = 0; i < INTEGER_DIGITS; i++) {
    for (; bits < DIGIT_BITS && length > 0; bits += 8) pending |= (uint64_t)bytes[--length] << bits;
    r->digit[i] = (int32_t)(pending & DIGIT_MASK);
    pending >>= DIGIT_BITS;
    bits -= DIGIT_BITS;
  }
}

// Writes a non-negative integer as `length` big-endian bytes.
OUTLINE void integer_to_bytes(uint8_t *bytes, int length, const integer *a) {
  uint64_t pending = 0;
  for (int i = 0, bits = 0; length > 0; bits -= 8, pending >>= 8) {
    if (bits < 8) {
      pending |= (uint64_t)a->digit[i++] << bits;
      bits += DIGIT_BITS;
    }
    bytes[--length] = (uint8_t)pending;
  }
}

// Turns little-endian bytes into big-endian ones, and back.
INLINE void reverse_bytes(uint8_t *bytes, int length) {
  for (int i = 0, j = length - 1; i < j; i++, j--) {
    uint8_t first = bytes[i];
    bytes[i] = bytes[j];
    bytes[j] = first;
  }
}
