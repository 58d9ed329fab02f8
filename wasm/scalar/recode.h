// A scalar as a sum of c[i]·32^i, with odd coefficients c[i] from -31 to 31: Joye and Tunstall's
// regular recoding. Each i is a window. No coefficient is zero, so every window costs one addition,
// from a table of P, 3P, ... 31P.
#pragma once

#include "scalar/order.h"

#define TABLE_SIZE (1 << (WINDOW_BITS - 1))
#define WINDOWS_FOR(bits) (((bits) + WINDOW_BITS - 1) / WINDOW_BITS)
#define FULL_WINDOWS WINDOWS_FOR(ORDER_BITS)

// k if it is odd, and otherwise k - n, which is.
INLINE void make_odd(integer *r, const integer *k) {
  *r = *k;
  integer_subtract_if(r, ~integer_is_odd(k), &GROUP_ORDER);
}

// Coefficient i of an odd k with |k| < 2^(bits·windows), for windows of so many bits. What is left
// of k after i coefficients is floor(k / 2^(bits·i)) with its lowest bit set, so each coefficient
// depends on bits + 1 bits of k alone.
INLINE int32_t regular_coefficient(const integer *k, int i, int windows, int bits) {
  int32_t rest = integer_bits(k, i * bits) | 1;
  return i == windows - 1 ? rest : (rest & ((2 << bits) - 1)) - (1 << bits);
}

// All coefficients, lowest first.
OUTLINE void recode(int8_t *coefficients, int windows, const integer *k) {
  for (int i = 0; i < windows; i++)
    coefficients[i] = (int8_t)regular_coefficient(k, i, windows, WINDOW_BITS);
}

// Whether table entry i, which is (2i + 1)·P, is the one for this coefficient, up to sign.
INLINE mask coefficient_selects(int32_t coefficient, int i) {
  return mask_if_zero((uint32_t)(((coefficient ^ mask_if_negative(coefficient)) >> 1) ^ i));
}
