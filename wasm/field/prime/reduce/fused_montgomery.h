// Montgomery reduction (see montgomery.h) over fused columns, for a REDUCER with few limbs that are
// not zero.
//
// A limb of the quotient need not be small, only exact. So each is a piece as it comes, and no
// carry runs along the columns. Only the top one is carried, since it sets the size of the result.
//
// Each column waits for a limb of the quotient that was finished just before, and those waits are
// most of a product's time. So a column takes everything else first, and that limb's multiple last.
#pragma once

#include "field/prime/product.h"

// Column k of the product, joined to the one beneath, plus the multiples of REDUCER by the first
// `count` limbs of the quotient. Its low part is a piece.
INLINE column reducing_column(const product *in, int k, column beneath, const piece *quotient,
                              int count) {
  column sum = column_join(product_column(in, k), beneath);
  UNROLLED_FOR (int i = 0; i < FE_LIMBS; i++) {
    if (i < count && k - i < FE_LIMBS) sum = column_add_multiple(sum, quotient[i], REDUCER[k - i]);
  }
  return sum;
}

// r = in / R modulo p.
INLINE void reduce(fe *r, const product *in) {
  piece quotient[FE_LIMBS];
  column sum = column_zero();
  UNROLLED_FOR (int k = 0; k < TOP_LIMB; k++) {
    sum = reducing_column(in, k, sum, quotient, k - REDUCER_ZEROS + 1);
    quotient[k] = sum.low;
  }

  // From here on each piece is carried, in one step with the last multiple that it takes.
  word excess_beneath;
  UNROLLED_FOR (int k = TOP_LIMB; k < 2 * FE_LIMBS - 1; k++) {
    int last = k - REDUCER_ZEROS < TOP_LIMB ? k - REDUCER_ZEROS : TOP_LIMB;
    sum = reducing_column(in, k, sum, quotient, last);
    limb kept = sum.low;
    word excess = piece_carry_multiple(&kept, quotient[last], REDUCER[k - last]);
    if (k == TOP_LIMB) {
      quotient[TOP_LIMB] = kept;
      sum.high = word_add(sum.high, excess);
    } else {
      r->word[k - FE_LIMBS] = k > FE_LIMBS ? limb_add_excess(kept, excess_beneath) : kept;
    }
    excess_beneath = excess;
  }
  r->word[TOP_LIMB] = limb_add_excess(column_piece(column_zero(), sum), excess_beneath);
}
