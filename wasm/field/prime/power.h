// Powers with a public exponent.
#pragma once

#include "field/prime/convert.h"

#define RUN_LENGTHS 6 // runs of 1, 2, 4, ... 32 ones
#define POWER_WINDOW_BITS 4

INLINE void fe_sqr_times(fe *r, int times) {
  for (int i = 0; i < times; i++) fe_sqr(r, r);
}

INLINE bool exponent_bit(const integer *exponent, int i) { return integer_bits(exponent, i) & 1; }

// The number of ones in a row from bit `top` down.
INLINE int run_of_ones(const integer *exponent, int top) {
  int length = 0;
  while (length <= top && exponent_bit(exponent, top - length)) length++;
  return length;
}

// Squares each of `count` elements so many times. They take turns, so that no square waits for the
// one before it.
INLINE void square_each(fe *r, int count, int times) {
  for (int i = 0; i < times; i++)
    for (int j = 0; j < count; j++) fe_sqr(&r[j], &r[j]);
}

// r[j] = a[j]^exponent for j below `count`, as in fe_power. `runs` is room for as many rows.
//
// It takes ones a run at a time. The exponents of a prime of special form are a few long runs.
INLINE void power_by_runs(fe *r, const fe *a, int count, const integer *exponent,
                          fe runs[][RUN_LENGTHS]) {
  for (int j = 0; j < count; j++) fe_copy(&runs[j][0], &a[j]); // runs[j][i] = a[j]^(2^(2^i) - 1)
  int known = 1;                                               // how many of those are computed
  int top = FIELD_BITS - 1;
  while (!run_of_ones(exponent, top)) top--;
  for (int j = 0; j < count; j++) fe_copy(&r[j], &a[j]);

  // While the leading run lasts, doubling its length yields the table for free.
  int leading = run_of_ones(exponent, top--);
  for (; known < RUN_LENGTHS && 1 << known <= leading; known++) {
    square_each(r, count, 1 << (known - 1));
    for (int j = 0; j < count; j++) {
      fe_mul(&r[j], &r[j], &runs[j][known - 1]);
      fe_copy(&runs[j][known], &r[j]);
    }
    top -= 1 << (known - 1);
  }
  while (top >= 0) {
    int ones = run_of_ones(exponent, top), i = 0;
    while (i + 1 < known && 2 << i <= ones) i++;
    square_each(r, count, 1 << i);
    if (ones)
      for (int j = 0; j < count; j++) fe_mul(&r[j], &r[j], &runs[j][i]);
    top -= 1 << i;
  }
}

// Takes sliding windows, each of which begins and ends with a one. For bits that look random, that
// is one product for every five of them, where runs would take one for every two or three.
INLINE void power_by_windows(fe *r, const fe *a, const integer *exponent) {
  fe square, odd_powers[1 << (POWER_WINDOW_BITS - 1)]; // a, a³, ... a^15
  fe_sqr(&square, a);
  fe_copy(&odd_powers[0], a);
  for (int i = 1; i < 1 << (POWER_WINDOW_BITS - 1); i++)
    fe_mul(&odd_powers[i], &odd_powers[i - 1], &square);

  fe_load(r, FE_ONE);
  for (int top = FIELD_BITS - 1, bottom; top >= 0; top = bottom - 1) {
    bottom = top < POWER_WINDOW_BITS ? 0 : top - POWER_WINDOW_BITS + 1;
    if (!exponent_bit(exponent, top)) bottom = top;
    while (bottom < top && !exponent_bit(exponent, bottom)) bottom++;
    int length = top - bottom + 1, window = integer_bits(exponent, bottom) & ((1 << length) - 1);
    fe_sqr_times(r, length);
    if (window) fe_mul(r, r, &odd_powers[window / 2]);
  }
}

OUTLINE void fe_power(fe *r, const fe *a, const integer *exponent) {
  if (PRIME_IS_GENERAL) {
    power_by_windows(r, a, exponent);
  } else {
    fe runs[1][RUN_LENGTHS];
    power_by_runs(r, a, 1, exponent, runs);
  }
}
