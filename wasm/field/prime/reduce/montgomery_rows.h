// Montgomery reduction (see montgomery.h) over integer columns, a few rows at a pass (see rows.h).
#pragma once

#include "field/prime/chain.h"
#include "field/prime/rows.h"

_Static_assert(LAST_ROWS == 0, "full passes cover the limbs exactly");

INLINE piece piece_add_column(piece total, column sum, column beneath) {
  (void)beneath; // an integer column keeps all it has until the chain reaches it
  return column_add(total, sum);
}

OUTLINE void reduce_wide(fe *r, piece wide[restrict WIDE_PIECES]) {
  chain carry = chain_start();
  for (int i = 0; i < FE_LIMBS; i += FE_ROWS) {
    piece quotient[FE_ROWS];
    UNROLLED_FOR (int j = 0; j < FE_ROWS; j++) quotient[j] = chain_piece(&carry, wide[i + j], true);
    add_reducer_rows(wide + i, quotient, FE_ROWS);
  }
  piece result[FE_LIMBS];
  UNROLLED_FOR (int k = 0; k < TOP_LIMB; k++)
    result[k] = chain_piece(&carry, wide[FE_LIMBS + k], true);
  result[TOP_LIMB] = chain_rest(carry);
  UNROLLED_FOR (int i = 0; i < FE_WORDS; i++) r->word[i] = word_from_pieces(result, i);
}
