// Montgomery reduction over integer columns, for p = -1 modulo the radix. REDUCER is p + 1.
//
// Elements are held times R = radix^FE_LIMBS. Adding q·p with q the low limb clears that limb, and
// q·p = q·(p + 1) - q: so the limb is dropped and q·REDUCER joins the columns above it.
#pragma once

#include "field/prime/chain.h"

// r = in / R modulo p, with |r| < |in| / R + (p + 1) / 2 or very nearly.
INLINE void reduce(fe *r, const product *in) {
  piece quotient[FE_LIMBS], result[FE_LIMBS];
  chain carry = chain_start();
  UNROLLED_FOR (int k = 0; k < 2 * FE_LIMBS - 1; k++) {
    column sum = add_reducer_column(product_column(in, k), quotient, k);
    // A balanced top limb of the quotient centres the result on zero.
    if (k < FE_LIMBS) quotient[k] = chain_piece(&carry, sum, k == TOP_LIMB);
    if (k >= FE_LIMBS) result[k - FE_LIMBS] = chain_piece(&carry, sum, true);
  }
  result[TOP_LIMB] = chain_rest(carry);
  UNROLLED_FOR (int i = 0; i < FE_WORDS; i++) r->word[i] = word_from_pieces(result, i);
}
