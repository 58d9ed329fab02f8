// Montgomery reduction (see montgomery.h) over fused columns, a few rows at a pass (see rows.h).
#pragma once

#include "field/prime/reduce/fused_carry.h"
#include "field/prime/rows.h"

// Exact while the total stays below 2^53.
INLINE piece piece_add_column(piece total, column sum, column beneath) {
  return word_add(total, column_piece(sum, beneath));
}

OUTLINE void reduce_wide(fe *r, piece wide[restrict WIDE_PIECES]) {
  word beneath = word_of(0);
  for (int i = 0; i < FE_LIMBS; i += FE_ROWS) {
    // Each piece hands its excess up once, as in store_carried, so that none waits for another.
    piece quotient[FE_ROWS];
    UNROLLED_FOR (int j = 0; j < FE_ROWS; j++) {
      word excess = limb_excess(wide[i + j]);
      quotient[j] = word_carry(wide[i + j], excess, beneath);
      beneath = excess;
    }
    add_reducer_rows(wide + i, quotient);
  }
  wide[FE_LIMBS] = limb_add_excess(wide[FE_LIMBS], beneath);
  store_carried(r, wide + FE_LIMBS);
}
