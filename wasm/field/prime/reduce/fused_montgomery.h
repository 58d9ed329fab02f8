// Montgomery reduction (see montgomery.h) over fused columns.
//
// A quotient limb need not be small, only exact, so a sparse REDUCER takes each piece as it is and
// no carry runs along the columns.
#pragma once

#include "field/prime/reduce/fused_carry.h"

// r = in / R modulo p.
INLINE void reduce(fe *r, const product *in) {
  piece pieces[2 * FE_LIMBS]; // the quotient, then the result
  column beneath = column_zero();
  UNROLLED_FOR (int k = 0; k < 2 * FE_LIMBS; k++) {
    column sum = add_reducer_column(product_column(in, k), pieces, k);
    pieces[k] = column_piece(sum, beneath);
    // The top limb of the quotient sets the size of the result, so that one is always carried.
    if (k == TOP_LIMB || (k < TOP_LIMB && REDUCER_IS_DENSE)) {
      word excess = limb_excess(pieces[k]);
      pieces[k] = word_sub(pieces[k], excess);
      sum.high = word_add(sum.high, excess);
    }
    beneath = sum;
  }
  store_carried(r, pieces + FE_LIMBS);
}
