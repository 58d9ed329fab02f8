// Products over integer columns for p = φ² - φ - 1, where φ = radix^HALF_LIMBS: Hamburg's method
// for Curve448 (ePrint 2015/625). Since φ² = φ + 1, Karatsuba's three half products come out
// already reduced. With a = a0 + a1·φ, and b likewise:
//
//   X = a0·b0,  Y = a1·b1,  Z = (a0 + a1)(b0 + b1)
//   a·b = (X + Y) + (Z - X)·φ
//
// Each of the three has a low and a high half too, as in X = X0 + X1·φ, and folding those gives
//
//   a·b = (X0 + Y0 + Z1 - X1) + (Z0 + Z1 + Y1 - X0)·φ
#pragma once

#include "field/prime/chain.h"

#define HALF_LIMBS (FE_LIMBS / 2)

_Static_assert(FIELD_BITS == 2 * HALF_LIMBS * FE_LIMB_BITS, "φ is a whole number of limbs");

// The halves that each of X, Y and Z is made from.
typedef enum { OF_X, OF_Y, OF_Z } halves;

// Limb i of the low half, the high half or their sum, for a factor of `length` limbs.
INLINE limb half_limb(const limb *factor, int length, halves which, int i) {
  if (which == OF_X || HALF_LIMBS + i >= length) return factor[i];
  return which == OF_Y ? factor[HALF_LIMBS + i] : limb_add(factor[i], factor[HALF_LIMBS + i]);
}

// Column k of X, Y or Z, as product_column gives that of a whole product.
INLINE column half_column(const product *in, halves which, int k) {
  int b_limbs = which == OF_Y ? in->b_limbs - HALF_LIMBS : in->b_limbs;
  column sum = column_zero();
  UNROLLED_FOR (int t = 0; t < 2; t++) {
    UNROLLED_FOR (int i = 0; i < HALF_LIMBS; i++) {
      int j = k - i;
      if (t >= in->terms || j < 0 || j >= HALF_LIMBS || j >= b_limbs) continue;
      if (in->square && j < i) continue;
      limb a = half_limb(in->a[t], FE_LIMBS, which, i);
      limb b = half_limb(in->b[t], in->b_limbs, which, j);
      sum = column_add_product(sum, a, in->square && j > i ? limb_twice(b) : b);
    }
  }
  return sum;
}

INLINE column column_sub(column a, column b) { return column_add_multiple(a, b, -1); }

// r = in modulo p.
INLINE void reduce(fe *r, const product *in) {
  piece result[FE_LIMBS], *lower = result, *upper = result + HALF_LIMBS;
  chain lower_carry = chain_start(), upper_carry = chain_start();
  UNROLLED_FOR (int k = 0; k < HALF_LIMBS; k++) {
    column x0 = half_column(in, OF_X, k), z1 = half_column(in, OF_Z, HALF_LIMBS + k);
    column sum = column_add(column_add(x0, z1), half_column(in, OF_Y, k));
    sum = column_sub(sum, half_column(in, OF_X, HALF_LIMBS + k));
    lower[k] = chain_piece(&lower_carry, sum, true);

    sum = column_add(column_sub(z1, x0), half_column(in, OF_Z, k));
    sum = column_add(sum, half_column(in, OF_Y, HALF_LIMBS + k));
    upper[k] = chain_piece(&upper_carry, sum, true);
  }

  // The lower half's carry has weight φ, and the upper half's φ² = φ + 1.
  upper[0] = chain_piece(&lower_carry, column_add(upper[0], chain_rest(upper_carry)), true);
  lower[0] = chain_piece(&upper_carry, lower[0], true);
  upper[1] = column_add(upper[1], chain_rest(lower_carry)); // a few bits at most
  lower[1] = column_add(lower[1], chain_rest(upper_carry));
  UNROLLED_FOR (int i = 0; i < FE_WORDS; i++) r->word[i] = word_from_pieces(result, i);
}
