// Montgomery reduction for any odd p (see general_montgomery.h) over fused columns.
#pragma once

#include "field/prime/reduce/fused_carry.h"

// r = in / R modulo p.
INLINE void reduce(fe *r, const product *in) {
  limb quotient[FE_LIMBS];
  piece pieces[2 * FE_LIMBS]; // those that are cleared, then the result
  column beneath = column_zero();
  UNROLLED_FOR (int k = 0; k < 2 * FE_LIMBS; k++) {
    column sum = add_known_quotient(product_column(in, k), quotient, k);
    pieces[k] = column_piece(sum, beneath);
    if (k < FE_LIMBS) {
      quotient[k] = piece_quotient(pieces[k]);
      sum.high = word_add(sum.high, piece_cleared(pieces[k], quotient[k]));
    }
    beneath = sum;
  }
  store_carried(r, pieces + FE_LIMBS);
}
