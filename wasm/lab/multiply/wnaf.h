// The non-adjacent form of width w: odd digits below 2^(w - 1) in size, at least w places apart.
// Width 2 is the plain NAF. For l bits: about l doublings and l/(w + 1) additions, after the table.
#pragma once

#include "lab/multiply/scalar.h"
#include "lab/multiply/table.h"

// Writes the digits, lowest first, and returns the place of the top one, which is positive.
OUTLINE int recode_wnaf_var(int8_t digits[SCALAR_BITS + 1], const scalar *k, int width) {
  int top = 0, carry = 0, next = 0; // `next` is the first place that no digit has covered
  for (int i = 0, length = scalar_length_var(k); i <= length; i++) {
    digits[i] = 0;
    if (i < next || scalar_bit(k, i) == carry) continue;
    int window = scalar_window(k, i, width) + carry;
    carry = window >> (width - 1);
    digits[i] = (int8_t)(window - (carry << width));
    top = i;
    next = i + width;
  }
  return top;
}

// For widths 2 to 6.
OUTLINE void multiply_wnaf_var(point *r, const scalar *k, const point *base, int width) {
  int8_t digits[SCALAR_BITS + 1];
  int top = recode_wnaf_var(digits, k, width);

  // Negating in advance keeps the digits' signs out of the sequence of operations.
  int count = 1 << (width - 2);
  point *negatives = table + count;
  table_of_odd_multiples_var(count, base);
  for (int i = 0; i < count; i++) point_negate_var(&negatives[i], &table[i]);

  point_copy(r, &table[digits[top] / 2]);
  announce(NOTE_SCAN);
  for (int i = top - 1; i >= 0; i--) {
    point_double_var(r, r);
    int digit = digits[i];
    if (digit) point_add_var(r, r, digit > 0 ? &table[digit / 2] : &negatives[-digit / 2]);
  }
  points_to_affine_var(r, 1, false);
}
