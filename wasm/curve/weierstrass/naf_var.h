// A public integer in non-adjacent form of width w: a sum of digit[i]·2^i, where each digit is zero
// or odd and below 2^(w - 1) in size, and at most one of any w in a row is not zero.
#pragma once

#include "integer/digits.h"

// Writes `positions` digits, lowest first, of a k of either sign with |k| < 2^(positions - 1).
OUTLINE void naf_recode_var(int16_t *digits, int positions, const integer *k, int width) {
  for (int i = 0; i < positions; i++) digits[i] = 0;
  // What is left of k at position i is floor(k / 2^i) + carry.
  for (int i = 0, carry = 0; i < positions;) {
    int32_t window = (integer_bits(k, i) & ((1 << width) - 1)) + carry;
    if (window % 2 == 0) {
      i += __builtin_ctz((uint32_t)window | 1u << width);
      continue;
    }
    carry = window >> (width - 1);
    digits[i] = (int16_t)(window - (carry << width));
    i += width;
  }
}
