// Montgomery reduction over integer columns, a few rows at a pass (see rows.h). It is that of
// general_montgomery.h if p is general, and otherwise that of montgomery.h.
#pragma once

#include "field/prime/chain.h"
#include "field/prime/rows.h"

_Static_assert(LAST_ROWS == 0, "full passes cover the limbs exactly");

INLINE piece piece_add_column(piece total, column sum, column beneath) {
  (void)beneath; // an integer column keeps all it has until the chain reaches it
  return column_add(total, sum);
}

INLINE piece piece_add(piece a, piece b) { return column_add(a, b); }
INLINE piece piece_spread(piece a, int lane) { return column_spread(a, lane); }

// Adds the multiple of p that clears the lowest FE_ROWS limbs, and carries them away.
#if PRIME_IS_GENERAL
INLINE void clear_rows(piece *wide, chain *carry) {
  limb prime[FE_LIMBS], quotient[FE_ROWS];
  UNROLLED_FOR (int i = 0; i < FE_LIMBS; i++) prime[i] = limb_of(REDUCER[i]);
  UNROLLED_FOR (int j = 0; j < FE_ROWS; j++) {
    column sum = wide[j];
    UNROLLED_FOR (int i = 0; i < j; i++) sum = column_add_product(sum, quotient[i], prime[j - i]);
    quotient[j] = chain_quotient(*carry, sum);
    chain_piece(carry, column_add_product(sum, quotient[j], prime[0]), false); // 0
  }
  add_full_pass(wide, quotient, prime); // whose lowest pieces are not read again
}
#else
INLINE void clear_rows(piece *wide, chain *carry) {
  piece quotient[FE_ROWS];
  UNROLLED_FOR (int j = 0; j < FE_ROWS; j++) quotient[j] = chain_piece(carry, wide[j], true);
  add_reducer_rows(wide, quotient, FE_ROWS);
}
#endif

OUTLINE void reduce_wide(fe *r, piece wide[restrict WIDE_PIECES]) {
  chain carry = chain_start();
  for (int i = 0; i < FE_LIMBS; i += FE_ROWS) clear_rows(wide + i, &carry);
  piece result[FE_LIMBS];
  UNROLLED_FOR (int k = 0; k < TOP_LIMB; k++)
    result[k] = chain_piece(&carry, wide[FE_LIMBS + k], true);
  result[TOP_LIMB] = chain_rest(carry);
  UNROLLED_FOR (int i = 0; i < FE_WORDS; i++) r->word[i] = word_from_pieces(result, i);
}
