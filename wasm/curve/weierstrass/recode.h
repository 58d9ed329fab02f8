// Scalars as odd signed digits in radix 32 (Joye and Tunstall's regular recoding). No digit is
// zero, so every window costs one addition, from a table of P, 3P, ... 31P.
#pragma once

#include "integer/digits.h"

#define WINDOW_BITS 5
#define TABLE_SIZE (1 << (WINDOW_BITS - 1))
#define WINDOWS_FOR(bits) (((bits) + WINDOW_BITS - 1) / WINDOW_BITS)
#define FULL_WINDOWS WINDOWS_FOR(ORDER_BITS)

// For k in 1..n-1: k if it is odd, otherwise k - n, which is odd and negative.
INLINE void make_odd(integer *r, const integer *k) {
  static const integer order = {ORDER_DIGITS};
  integer_combine(r, 1, k, ~integer_is_odd(k), &order, 0);
}

// The digits, lowest first, of an odd k with |k| < 32^windows. What is left of k after i digits is
// floor(k / 32^i) with its lowest bit set, so each digit depends on six bits of k alone.
OUTLINE void recode(int8_t *digits, int windows, const integer *k) {
  for (int i = 0; i < windows; i++) {
    int32_t rest = integer_bits(k, i * WINDOW_BITS) | 1;
    digits[i] = (int8_t)(i == windows - 1 ? rest : (rest & (4 * TABLE_SIZE - 1)) - 2 * TABLE_SIZE);
  }
}

// Whether table entry i, which is (2i + 1)·P, is the one for this digit, up to sign.
INLINE mask digit_selects(int32_t digit, int i) {
  return mask_if_zero((uint32_t)(((digit ^ mask_if_negative(digit)) >> 1) ^ i));
}
