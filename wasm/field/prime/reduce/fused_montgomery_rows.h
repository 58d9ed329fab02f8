// Montgomery reduction (see montgomery.h) over fused columns, a few rows at a pass (see rows.h).
#pragma once

#include "field/prime/reduce/fused_carry.h"
#include "field/prime/rows.h"

// Exact while the total stays below 2^53.
INLINE piece piece_add_column(piece total, column sum, column beneath) {
  return word_add(total, column_piece(sum, beneath));
}

// Clears the lowest `rows` pieces. Each hands its excess up once, as in store_carried, so that none
// waits for another. `beneath` is the excess that comes from the last pass and goes to the next.
INLINE void reduce_rows(piece *wide, word *beneath, int rows) {
  piece quotient[FE_ROWS];
  UNROLLED_FOR (int j = 0; j < rows; j++) {
    word excess = limb_excess(wide[j]);
    quotient[j] = word_carry(wide[j], excess, *beneath);
    *beneath = excess;
  }
  add_reducer_rows(wide, quotient, rows);
}

OUTLINE void reduce_wide(fe *r, piece wide[restrict WIDE_PIECES]) {
  word beneath = word_of(0);
  for (int i = 0; i < FULL_PASS_LIMBS; i += FE_ROWS) reduce_rows(wide + i, &beneath, FE_ROWS);
  if (LAST_ROWS) reduce_rows(wide + FULL_PASS_LIMBS, &beneath, LAST_ROWS);
  wide[FE_LIMBS] = limb_add_excess(wide[FE_LIMBS], beneath);
  store_carried(r, wide + FE_LIMBS);
}
