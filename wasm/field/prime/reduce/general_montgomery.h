// Montgomery reduction over integer columns, for any odd p. REDUCER is p itself.
//
// Elements are held times R = radix^FE_LIMBS. Each of the low columns gains the one multiple of p
// that clears its limb. What is left is then a multiple of R, and the high columns are the result.
#pragma once

#include "field/prime/chain.h"

// r = in / R modulo p, with |r| < |in| / R + p / 2 or very nearly.
INLINE void reduce(fe *r, const product *in) {
  limb quotient[FE_LIMBS];
  piece result[FE_LIMBS];
  chain carry = chain_start();
  UNROLLED_FOR (int k = 0; k < 2 * FE_LIMBS - 1; k++) {
    column sum = add_known_quotient(product_column(in, k), quotient, k);
    if (k < FE_LIMBS) {
      quotient[k] = chain_quotient(carry, sum);
      chain_piece(&carry, column_add_product(sum, quotient[k], limb_of(REDUCER[0])), false); // 0
    } else {
      result[k - FE_LIMBS] = chain_piece(&carry, sum, true);
    }
  }
  result[TOP_LIMB] = chain_rest(carry);
  UNROLLED_FOR (int i = 0; i < FE_WORDS; i++) r->word[i] = word_from_pieces(result, i);
}
