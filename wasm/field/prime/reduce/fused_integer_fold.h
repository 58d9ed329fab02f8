// Folding (see fold.h) over the columns of words/fused_integer.h, where REDUCER is one small limb.
// Nothing is carried: the next product does that.
#pragma once

#include "field/prime/product.h"

// r = in modulo p.
INLINE void reduce(fe *r, const product *in) {
  column sums[2 * FE_LIMBS];
  UNROLLED_FOR (int k = 0; k < 2 * FE_LIMBS; k++) sums[k] = product_column(in, k);
  UNROLLED_FOR (int k = 0; k < FE_LIMBS; k++) {
    piece upper = column_piece(sums[FE_LIMBS + k], sums[TOP_LIMB + k]);
    column folded = column_add_multiple(sums[k], upper, REDUCER[0]);
    r->word[k] = word_of_piece(column_piece(folded, k > 0 ? sums[k - 1] : column_zero()));
  }
}
