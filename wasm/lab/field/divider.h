// Division in GF(2^m) by a binary GCD: Shantz, "From Euclid's GCD to Montgomery multiplication to
// the great divide" (2001). It takes one bit a step, as the hardware does, and at most 2m steps.
#pragma once

#include "field/binary.h"

// Room for the field polynomial f, of degree m.
#define POLYNOMIAL_LIMBS (FE_BITS / 64 + 1)
#define EACH_LIMB(i) UNROLLED_FOR (int i = 0; i < POLYNOMIAL_LIMBS; i++)

typedef uint64_t polynomial[POLYNOMIAL_LIMBS];

INLINE void polynomial_from_fe(polynomial r, const fe *a) {
  EACH_LIMB(i) {
    word pair = a->word[i / 2];
    r[i] = i % 2 ? wasm_u64x2_extract_lane(pair, 1) : wasm_u64x2_extract_lane(pair, 0);
  }
}

INLINE void polynomial_to_fe(fe *r, const polynomial a) {
  uint64_t limbs[2 * FE_WORDS] = {0};
  EACH_LIMB(i) limbs[i] = a[i];
  fe_load(r, limbs);
}

INLINE void divide_by_t(polynomial a) {
  EACH_LIMB(i) a[i] = a[i] >> 1 | (i + 1 < POLYNOMIAL_LIMBS ? a[i + 1] << 63 : 0);
}

// The sign of a - b, read as integers.
INLINE int polynomial_compare_var(const polynomial a, const polynomial b) {
  UNROLLED_FOR (int i = POLYNOMIAL_LIMBS - 1; i >= 0; i--) {
    if (a[i] != b[i]) return a[i] > b[i] ? 1 : -1;
  }
  return 0;
}

// (a, b) = (a + b, a if `keep_a` and otherwise b)
INLINE void add_and_keep(polynomial a, polynomial b, bool keep_a) {
  EACH_LIMB(i) {
    a[i] ^= b[i];
    b[i] ^= a[i] & -(uint64_t)keep_a;
  }
}

// r = y/x, or 0 if x = 0.
OUTLINE void fe_divide_var(fe *r, const fe *y, const fe *x) {
  if (fe_is_zero(x)) return fe_load(r, FE_ZERO);
  // Throughout, u·x = a·y and v·x = b·y modulo f, and b is odd. They end at a = b = 1.
  polynomial a, b, u, v, f;
  EACH_LIMB(i) {
    f[i] = FE_LOW_TERMS[i] | (i == FIELD_BITS / 64 ? UINT64_C(1) << FIELD_BITS % 64 : 0);
    b[i] = f[i];
    v[i] = 0;
  }
  polynomial_from_fe(a, x);
  polynomial_from_fe(u, y);
  for (;;) {
    if (a[0] & 1) {
      int order = polynomial_compare_var(a, b);
      if (order == 0) return polynomial_to_fe(r, u);
      add_and_keep(a, b, order < 0); // the sum replaces the larger
      add_and_keep(u, v, order < 0);
    }
    uint64_t odd = -(u[0] & 1);
    EACH_LIMB(i) u[i] ^= f[i] & odd;
    divide_by_t(u);
    divide_by_t(a);
  }
}
