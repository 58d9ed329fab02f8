// Folding over integer columns, for p just below a power of two. REDUCER is radix^FE_LIMBS modulo
// p, of at most two limbs: the upper half of a product, times REDUCER, joins the lower half.
#pragma once

#include "field/prime/chain.h"

_Static_assert(FE_LIMBS >= 5, "the top two columns must not fold the first two upper limbs");

// r = in modulo p. Finishing every column first, as fused_montgomery.h does, gains nothing here.
INLINE void reduce(fe *r, const product *in) {
  piece upper[FE_LIMBS], result[FE_LIMBS];

  chain carry = chain_start();
  UNROLLED_FOR (int i = 0; i < TOP_LIMB; i++)
    upper[i] = chain_piece(&carry, product_column(in, FE_LIMBS + i), false);
  upper[TOP_LIMB] = chain_rest(carry);

  // The top two limbs come first, so that their overflow is folded along with the upper half.
  carry = chain_start();
  UNROLLED_FOR (int k = TOP_LIMB - 1; k <= TOP_LIMB; k++)
    result[k] = chain_piece(&carry, add_reducer_column(product_column(in, k), upper, k), true);
  upper[0] = chain_piece(&carry, add_reducer_column(upper[0], upper, FE_LIMBS), false);
  upper[1] = column_add(upper[1], chain_rest(carry));

  carry = chain_start();
  UNROLLED_FOR (int k = 0; k < TOP_LIMB - 1; k++)
    result[k] = chain_piece(&carry, add_reducer_column(product_column(in, k), upper, k), true);
  result[TOP_LIMB - 1] = chain_piece(&carry, result[TOP_LIMB - 1], true);
  result[TOP_LIMB] = column_add(result[TOP_LIMB], chain_rest(carry)); // a few bits at most
  UNROLLED_FOR (int i = 0; i < FE_WORDS; i++) r->word[i] = word_from_pieces(result, i);
}
