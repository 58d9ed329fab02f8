// Folding (see fold.h) over fused columns. REDUCER may have up to FE_LIMBS - 3 limbs.
//
// Columns are summed from the top down, so each piece of the upper half is complete before the
// first column that it folds into, even where that column lies in the upper half too.
#pragma once

#include "field/prime/reduce/fused_carry.h"

// r = in modulo p.
INLINE void reduce(fe *r, const product *in) {
  piece pieces[2 * FE_LIMBS]; // the result, then the upper half
  piece *upper = pieces + FE_LIMBS;
  column above = column_zero();
  UNROLLED_FOR (int k = 2 * FE_LIMBS - 2; k >= 0; k--) {
    column sum = add_reducer_column(product_column(in, k), upper, k);
    pieces[k + 1] = column_piece(above, sum);
    if (k + 1 == TOP_LIMB) {
      word excess = limb_excess(pieces[TOP_LIMB]);
      pieces[TOP_LIMB] = word_sub(pieces[TOP_LIMB], excess);
      upper[0] = limb_add_excess(upper[0], excess);
    }
    above = sum;
  }
  pieces[0] = column_piece(above, column_zero());
  store_carried(r, pieces);
}
