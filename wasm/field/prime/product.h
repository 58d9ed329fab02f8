// Schoolbook products, column by column. A reduction asks for the columns in the order that suits
// it.
#pragma once

#include "field/prime/words.h"

// The unreduced sum of a[t]·b[t] over `terms` terms. All but the limbs is known at compile time.
typedef struct {
  limb a[2][FE_LIMBS], b[2][FE_LIMBS];
  int terms;
  int b_limbs; // the limbs of b beyond these are zero
  bool square; // a is b, so the products off the diagonal come in equal pairs
} product;

INLINE void load_factor(limb factor[FE_LIMBS], const fe *a) {
  UNROLLED_FOR (int i = 0; i < FE_LIMBS; i++) factor[i] = limb_at(a->word, i);
}

// The sum of the limb products of weight radix^k. Summing several columns in turn gains P-256 up to
// 4% in Chromium, but loses 7% in Firefox. Karatsuba's method on pairs of limbs gains 4% at most.
INLINE column product_column(const product *in, int k) {
  column sum = column_zero();
  UNROLLED_FOR (int t = 0; t < 2; t++) {
    UNROLLED_FOR (int i = 0; i < FE_LIMBS; i++) {
      int j = k - i;
      if (t >= in->terms || j < 0 || j >= in->b_limbs || (in->square && j < i)) continue;
      limb b = in->square && j > i ? limb_twice(in->b[t][j]) : in->b[t][j];
      sum = column_add_product(sum, in->a[t][i], b);
    }
  }
  return sum;
}

// Adds column k of pieces·REDUCER, the constant by which the reduction multiplies. The zero limbs
// of REDUCER cost nothing, and the pieces that would meet them are not read.
INLINE column add_reducer_column(column sum, const piece pieces[FE_LIMBS], int k) {
  UNROLLED_FOR (int i = 0; i < FE_LIMBS; i++) {
    int j = k - i;
    if (j >= 0 && j < FE_LIMBS && REDUCER[j] != 0)
      sum = column_add_multiple(sum, pieces[i], REDUCER[j]);
  }
  return sum;
}

// Adds column k of quotient·REDUCER, but for the product with quotient[k], which a reduction for
// any prime must first work out from the rest of this column.
INLINE column add_known_quotient(column sum, const limb quotient[FE_LIMBS], int k) {
  UNROLLED_FOR (int i = 0; i < FE_LIMBS; i++) {
    int j = k - i;
    if (j > 0 && j < FE_LIMBS) sum = column_add_product(sum, quotient[i], limb_of(REDUCER[j]));
  }
  return sum;
}
