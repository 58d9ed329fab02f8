// Montgomery reduction (see montgomery.h) over fused columns, a few rows at a pass (see rows.h).
#pragma once

#include "field/prime/reduce/fused_carry.h"
#include "field/prime/rows.h"

// Exact while the total stays below 2^53.
INLINE piece piece_add_column(piece total, column sum, column beneath) {
  return word_add(total, column_piece(sum, beneath));
}

INLINE piece piece_add(piece a, piece b) { return word_add(a, b); }
INLINE piece piece_spread(piece a, int lane) { return word_pair(a, lane, a, lane); }

// Each crowded piece hands its excess up. That costs far less than carrying the factors would.
INLINE void make_room(piece wide[WIDE_PIECES]) {
  UNROLLED_FOR (int k = CROWDED_END - 1; k >= FIRST_CROWDED; k--) {
    word excess = limb_excess(wide[k]);
    wide[k] = word_sub(wide[k], excess);
    wide[k + 1] = limb_add_excess(wide[k + 1], excess);
  }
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
  make_room(wide);
  word beneath = word_of(0);
  for (int i = 0; i < FULL_PASS_LIMBS; i += FE_ROWS) reduce_rows(wide + i, &beneath, FE_ROWS);
  if (LAST_ROWS) reduce_rows(wide + FULL_PASS_LIMBS, &beneath, LAST_ROWS);
  wide[FE_LIMBS] = limb_add_excess(wide[FE_LIMBS], beneath);
  store_carried(r, wide + FE_LIMBS);
}
