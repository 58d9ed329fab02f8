// Powers with a public exponent.
#pragma once

#include "field/prime/convert.h"

#define RUN_LENGTHS 6 // runs of 1, 2, 4, ... 32 ones

INLINE void fe_sqr_times(fe *r, int times) {
  for (int i = 0; i < times; i++) fe_sqr(r, r);
}

// The number of ones in a row from bit `top` down.
INLINE int run_of_ones(const integer *exponent, int top) {
  int length = 0;
  while (length <= top && integer_bits(exponent, top - length) & 1) length++;
  return length;
}

// It takes ones a run at a time, since the exponents of most fields consist of a few long runs.
OUTLINE void fe_power(fe *r, const fe *a, const integer *exponent) {
  fe runs[RUN_LENGTHS]; // a^(2^(2^i) - 1)
  fe_copy(&runs[0], a);
  int known = 1; // how many of those are computed
  int top = FIELD_BITS - 1;
  while (!run_of_ones(exponent, top)) top--;
  fe_copy(r, a);

  // While the leading run lasts, doubling its length yields the table for free.
  int leading = run_of_ones(exponent, top--);
  for (; known < RUN_LENGTHS && 1 << known <= leading; known++) {
    fe_sqr_times(r, 1 << (known - 1));
    fe_mul(r, r, &runs[known - 1]);
    fe_copy(&runs[known], r);
    top -= 1 << (known - 1);
  }
  while (top >= 0) {
    int ones = run_of_ones(exponent, top), i = 0;
    while (i + 1 < known && 2 << i <= ones) i++;
    fe_sqr_times(r, 1 << i);
    if (ones) fe_mul(r, r, &runs[i]);
    top -= 1 << i;
  }
}
