// Arithmetic modulo the group's order n. A scalar is an `integer` in [0, n), so integer_is_zero
// tests it and integer_to_bytes writes it. Everything here runs in constant time, and results may
// alias operands.
#pragma once

#include "integer/safegcd.h"
#include "scalar/order.h"

// Reads `length` big-endian bytes, which must fit an integer, and tells whether they are below n.
// If not, r is zero.
OUTLINE mask scalar_read(integer *r, const uint8_t *bytes, int length) {
  integer_from_bytes(r, bytes, length);
  mask in_range = integer_is_less(r, &GROUP_ORDER);
  integer_keep_if(r, in_range, 0);
  return in_range;
}

// Whether a is above n/2.
INLINE mask scalar_is_high(const integer *a) {
  integer excess;
  integer_combine(&excess, 1, &GROUP_ORDER, -2, a, 0);
  return integer_is_negative(&excess);
}

// r = a + b
OUTLINE void scalar_add(integer *r, const integer *a, const integer *b) {
  integer_combine(r, 1, a, 1, b, 0);
  integer_add_multiple(r, -1, &GROUP_ORDER);
  integer_lift(r, &GROUP_ORDER);
}

// r = a - b
INLINE void scalar_subtract(integer *r, const integer *a, const integer *b) {
  integer_combine(r, 1, a, -1, b, 0);
  integer_lift(r, &GROUP_ORDER);
}

// a = choice ? -a : a. Zero stays zero.
OUTLINE void scalar_negate_if(integer *a, mask choice) {
  integer_negate_if(a, choice);
  integer_lift(a, &GROUP_ORDER);
}

// a = -a
INLINE void scalar_negate(integer *a) { scalar_negate_if(a, -1); }

// Montgomery's product r = a·b/R, where R = 2^(30·INTEGER_DIGITS), of any integer a in [0, R) and
// a scalar b. Each pass adds one digit of a times b, takes away the multiple of n that clears the
// lowest digit, and drops that digit. The running value stays in (-n, n), and no sum reaches 2^61.
OUTLINE void scalar_montgomery_product(integer *r, const integer *a, const integer *b) {
  integer rest = {{0}};
  for (int i = 0; i < INTEGER_DIGITS; i++) {
    int64_t digit = a->digit[i], sum = rest.digit[0] + digit * b->digit[0];
    int64_t multiple = (uint32_t)sum * ORDER_INVERSE & DIGIT_MASK;
    sum -= multiple * GROUP_ORDER.digit[0];
    UNROLLED_FOR (int j = 1; j < INTEGER_DIGITS; j++) {
      sum = (sum >> DIGIT_BITS) + rest.digit[j];
      sum += digit * b->digit[j] - multiple * GROUP_ORDER.digit[j];
      rest.digit[j - 1] = (int32_t)(sum & DIGIT_MASK);
    }
    rest.digit[TOP_DIGIT] = (int32_t)(sum >> DIGIT_BITS);
  }
  integer_lift(&rest, &GROUP_ORDER);
  *r = rest;
}

static const integer RADIX_SQUARED = {ORDER_RADIX_SQUARED_DIGITS};

// r = a·b. Here a need not be a scalar: it may be any integer in [0, R).
OUTLINE void scalar_multiply(integer *r, const integer *a, const integer *b) {
  scalar_montgomery_product(r, a, b);
  scalar_montgomery_product(r, r, &RADIX_SQUARED);
}

// r = a modulo n, for any integer a in [0, R).
INLINE void scalar_reduce(integer *r, const integer *a) {
  static const integer ONE = {{1}};
  scalar_multiply(r, a, &ONE);
}

// The value modulo n of any number of big-endian bytes, by Horner's rule on the longest pieces that
// an integer holds. A hash as long as the field is a single piece.
INLINE void scalar_reduce_bytes(integer *r, const uint8_t *bytes, int length) {
  enum { PIECE_BYTES = (DIGIT_BITS * INTEGER_DIGITS - 1) / 8 };
  int first = (length - 1) % PIECE_BYTES + 1;
  integer_from_bytes(r, bytes, first);
  scalar_reduce(r, r);
  for (int at = first; at < length; at += PIECE_BYTES) {
    integer piece, shift = {{0}};
    shift.digit[TOP_DIGIT] = 1 << (8 * PIECE_BYTES - DIGIT_BITS * TOP_DIGIT);
    scalar_multiply(r, &shift, r);
    integer_from_bytes(&piece, bytes + at, PIECE_BYTES);
    scalar_reduce(&piece, &piece);
    scalar_add(r, r, &piece);
  }
}

// r = 1/a, and 0 for a = 0.
OUTLINE void scalar_invert(integer *r, const integer *a) {
  static const odd_modulus ORDER = {{ORDER_DIGITS}, ORDER_INVERSE, ORDER_ROUNDS};
  integer_invert(r, a, &ORDER);
}
