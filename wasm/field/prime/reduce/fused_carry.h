// The last step of a reduction over fused columns that has all of its pieces at hand.
#pragma once

#include "field/prime/product.h"

// Brings pieces below 2^53 to magnitude 1; the top one takes what reaches it. Each piece hands its
// excess up once, with no chain between them: the excess is too small to cause another.
INLINE void store_carried(fe *r, const piece pieces[FE_LIMBS]) {
  UNROLLED_FOR (int i = 0; i < FE_LIMBS; i++) {
    limb kept = i < TOP_LIMB ? word_sub(pieces[i], limb_excess(pieces[i])) : pieces[i];
    r->word[i] = i > 0 ? limb_add_excess(kept, limb_excess(pieces[i - 1])) : kept;
  }
}
