// Whether a public number is a square modulo a prime, by the binary algorithm for Jacobi's symbol.
// It takes about a sixth of the time of the power that gives a square root.
//
// For odd b, these rules keep the symbol (a/b) up to a known sign, while a and b shrink to 1:
//
//   (a/b) = ((a - b)/b)
//   (2a/b) = (a/b), negated if b is 3 or 5 modulo 8
//   (a/b) = (b/a) for odd a, negated if both are 3 modulo 4
#pragma once

#include "integer/digits.h"

// Two digits to a limb halve the work of each step.
#define WIDE_BITS (2 * DIGIT_BITS)
#define WIDE_MASK (((int64_t)1 << WIDE_BITS) - 1)
#define WIDE_LIMBS ((INTEGER_DIGITS + 1) / 2)

// a = (a - (b & subtracts)) / 2^twos, for the most twos up to WIDE_BITS that divide the difference,
// which must be positive. Returns twos.
INLINE int subtract_and_halve_var(int64_t *a, const int64_t *b, int64_t subtracts, int length) {
  int64_t difference = a[0] - (b[0] & subtracts);
  int twos = __builtin_ctzll((uint64_t)difference | (uint64_t)1 << WIDE_BITS);
  for (int i = 1; i < length; i++) {
    int64_t low = (difference & WIDE_MASK) >> twos;
    difference = a[i] - (b[i] & subtracts) + (difference >> WIDE_BITS);
    a[i - 1] = low | (int64_t)((uint64_t)difference << (WIDE_BITS - twos) & WIDE_MASK);
  }
  a[length - 1] = difference >> twos;
  return twos;
}

// For a value in [0, prime) and an odd prime. Zero is a square.
OUTLINE bool integer_is_square_var(const integer *value, const integer *prime) {
  if (integer_is_zero(value)) return true;
  int64_t limbs[2][WIDE_LIMBS], *a = limbs[0], *b = limbs[1];
  for (int i = 0; i < WIDE_LIMBS; i++) a[i] = b[i] = 0;
  for (int i = 0; i < INTEGER_DIGITS; i++) {
    a[i / 2] |= (int64_t)value->digit[i] << i % 2 * DIGIT_BITS;
    b[i / 2] |= (int64_t)prime->digit[i] << i % 2 * DIGIT_BITS;
  }

  int64_t negations = 0; // bit 1 counts them
  for (int length = WIDE_LIMBS;;) {
    if ((a[length - 1] | b[length - 1]) == 0) length--;
    int top = length - 1;
    while (top > 0 && a[top] == b[top]) top--;
    if (a[top] == b[top]) return !(negations & 2); // both are 1, their greatest common divisor

    // An odd a changes places with a greater b. No processor could predict that, so it is a mask.
    int64_t is_odd = -(a[0] & 1), swaps = is_odd & (a[top] - b[top]) >> 63;
    CONCEAL(swaps);
    negations ^= swaps & a[0] & b[0];
    ptrdiff_t shift = (b - a) & (ptrdiff_t)swaps;
    a += shift;
    b -= shift;
    int twos = subtract_and_halve_var(a, b, is_odd, length);
    negations ^= 2 * twos & (b[0] ^ b[0] >> 1);
  }
}
