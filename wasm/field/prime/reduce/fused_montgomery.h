// Montgomery reduction (see montgomery.h) over fused columns.
//
// A quotient limb need not be small, only exact, so a sparse REDUCER takes each piece as it is and
// no carry runs along the columns.
#pragma once

#include "field/prime/reduce/fused_carry.h"

// Whether quotient limb i, times limb j of REDUCER, fits a piece whole and so need not be split.
// Only the first and last limbs of the quotient are small enough. The piece that grows must lie
// well below the top of the quotient, which sets the size of the result, or else in the result
// itself.
INLINE bool fits_whole(int i, int j) {
  const int64_t most = (int64_t)1 << (52 - FE_LIMB_BITS);
  bool is_small = (i == 0 || i == TOP_LIMB) && REDUCER[j] >= -most && REDUCER[j] <= most;
  return is_small && j == REDUCER_ZEROS && j + 3 <= TOP_LIMB;
}

// r = in / R modulo p.
INLINE void reduce(fe *r, const product *in) {
  piece pieces[2 * FE_LIMBS]; // the quotient, then the result
  column beneath = column_zero();
  UNROLLED_FOR (int k = 0; k < 2 * FE_LIMBS; k++) {
    column sum = product_column(in, k);
    UNROLLED_FOR (int i = 0; i < FE_LIMBS; i++) {
      int j = k - i;
      if (j >= REDUCER_ZEROS && j < FE_LIMBS && !fits_whole(i, j))
        sum = column_add_multiple(sum, pieces[i], REDUCER[j]);
    }
    pieces[k] = column_piece(sum, beneath);
    if (k >= REDUCER_ZEROS && fits_whole(k - REDUCER_ZEROS, REDUCER_ZEROS))
      pieces[k] = word_fma(pieces[k - REDUCER_ZEROS], limb_of(REDUCER[REDUCER_ZEROS]), pieces[k]);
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
