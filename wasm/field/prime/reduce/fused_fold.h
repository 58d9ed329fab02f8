// Folding (see fold.h) over fused columns. REDUCER may have up to FE_LIMBS - 3 limbs.
//
// Columns are summed from the top down, so each digit of the upper half is complete before the
// first column that it folds into, even where that column lies in the upper half too.
#pragma once

#include "field/prime/reduce/fused_carry.h"

// r = in modulo p.
INLINE void reduce(fe *r, const product *in) {
  digit digits[2 * FE_LIMBS]; // the result, then the upper half
  digit *upper = digits + FE_LIMBS;
  column above = column_zero();
  UNROLLED_FOR (int k = 2 * FE_LIMBS - 2; k >= 0; k--) {
    column sum = add_reducer_column(product_column(in, k), upper, k);
    digits[k + 1] = column_digit(above, sum);
    if (k + 1 == TOP_LIMB) {
      word excess = limb_excess(digits[TOP_LIMB]);
      digits[TOP_LIMB] = word_sub(digits[TOP_LIMB], excess);
      upper[0] = limb_add_excess(upper[0], excess);
    }
    above = sum;
  }
  digits[0] = column_digit(above, column_zero());
  store_carried(r, digits);
}
