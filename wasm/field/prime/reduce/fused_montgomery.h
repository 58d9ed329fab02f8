// Montgomery reduction (see montgomery.h) over fused columns, for a REDUCER with few limbs that are
// not zero.
//
// A limb of the quotient need not be small, only exact. So each is a piece as it comes, and no
// carry runs along the columns. Only the top one is carried, since it sets the size of the result.
//
// Each column waits for a limb of the quotient that was finished just before. The product itself
// waits for nothing, so all of it comes first, and a column takes that limb's multiple last.
#pragma once

#include "field/prime/product.h"

// Whether limb i of the quotient, times limb j of REDUCER, fits a piece whole and so need not be
// split. Only the first and last limbs of the quotient are small enough. The piece that grows must
// lie well below the top of the quotient, or else in the result.
INLINE bool fits_whole(int i, int j) {
  const int64_t most = (int64_t)1 << (52 - FE_LIMB_BITS);
  bool is_small = (i == 0 || i == TOP_LIMB) && REDUCER[j] >= -most && REDUCER[j] <= most;
  return is_small && j == REDUCER_ZEROS && j + 3 <= TOP_LIMB;
}

// Column k, joined to the one beneath, plus the multiples of REDUCER by the first `count` limbs of
// the quotient. Its low part is a piece.
INLINE column reducing_column(const column *columns, int k, column beneath, const piece *quotient,
                              int count) {
  column sum = column_join(columns[k], beneath);
  UNROLLED_FOR (int i = 0; i < FE_LIMBS; i++) {
    int j = k - i;
    if (i >= count || j >= FE_LIMBS) continue;
    if (fits_whole(i, j))
      sum.low = word_fma(quotient[i], limb_of(REDUCER[j]), sum.low);
    else
      sum = column_add_multiple(sum, quotient[i], REDUCER[j]);
  }
  return sum;
}

// r = in / R modulo p.
INLINE void reduce(fe *r, const product *in) {
  column columns[2 * FE_LIMBS - 1];
  UNROLLED_FOR (int k = 0; k < 2 * FE_LIMBS - 1; k++) columns[k] = product_column(in, k);

  piece quotient[FE_LIMBS];
  column sum = column_zero();
  UNROLLED_FOR (int k = 0; k < TOP_LIMB; k++) {
    sum = reducing_column(columns, k, sum, quotient, k - REDUCER_ZEROS + 1);
    quotient[k] = sum.low;
  }

  // From here on each piece is carried, in one step with its last multiple if that must be split.
  word excess_beneath;
  UNROLLED_FOR (int k = TOP_LIMB; k < 2 * FE_LIMBS - 1; k++) {
    int last = k - REDUCER_ZEROS < TOP_LIMB ? k - REDUCER_ZEROS : TOP_LIMB;
    bool is_whole = fits_whole(last, k - last);
    sum = reducing_column(columns, k, sum, quotient, is_whole ? last + 1 : last);
    limb kept = sum.low;
    word excess = piece_carry_multiple(&kept, quotient[last], is_whole ? 0 : REDUCER[k - last]);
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
