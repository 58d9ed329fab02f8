// Fixed chains of squares and products.
#pragma once

#include "field/binary/linear.h"
#include "field/binary/multiply.h"

// Itoh and Tsujii's method. With β(k) = a^(2^k - 1), the inverse is
// β(m - 1)², and β(j + k) = β(j)^(2^k)·β(k) follows the bits of m - 1. That costs m - 1 squares
// and 9, 10 or 11 products for m = 163, 233 or 283.
OUTLINE void fe_invert(fe *r, const fe *a) {
  const unsigned target = FIELD_BITS - 1;
  fe beta, shifted;
  fe_copy(&beta, a);
  for (int bit = 30 - __builtin_clz(target); bit >= 0; bit--) {
    fe_sqr_times(&shifted, &beta, (int)(target >> (bit + 1)));
    fe_mul(&beta, &beta, &shifted);
    if (target >> bit & 1) {
      fe_sqr(&beta, &beta);
      fe_mul(&beta, a, &beta);
    }
  }
  fe_sqr(r, &beta);
}

// Montgomery's trick. scratch[i] is the product of the values before i.
OUTLINE void fe_invert_all(fe *values, fe *scratch, int count) {
  fe running;
  fe_load(&running, FE_ONE);
  for (int i = 0; i < count; i++) {
    fe_copy(&scratch[i], &running);
    fe_mul(&running, &running, &values[i]);
  }
  fe_invert(&running, &running);
  for (int i = count - 1; i >= 0; i--) { // now the inverse of the product up to value i
    fe_factor factor;
    fe_prepare(&factor, &running);
    fe_mul_prepared(&running, &factor, &values[i]);
    fe_mul_prepared(&values[i], &factor, &scratch[i]);
  }
}

OUTLINE void fe_half_trace(fe *r, const fe *a) {
  fe sum;
  fe_copy(&sum, a);
  for (int i = 0; i < FIELD_BITS / 2; i++) {
    fe_sqr_times(&sum, &sum, 2);
    fe_add(&sum, &sum, a);
  }
  fe_copy(r, &sum);
}
