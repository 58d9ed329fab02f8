// What the scalar and baseline back ends add to the contract in words.h: a `chain`, which is the
// carry that runs from each column into the next.
#pragma once

#include "field/prime/product.h"

// a + b, which must fit a limb, or a column.
static limb limb_add(limb a, limb b);
static column column_add(column a, column b);

// A carry of zero.
static chain chain_start(void);

// Adds the carry to `sum` and returns the low limb of the total; the rest is the new carry. The
// limb lies in [0, radix), or in [-radix/2, radix/2) if `balanced`.
static piece chain_piece(chain *carry, column sum, bool balanced);

// The limb q in [-radix/2, radix/2) for which sum + carry + q·p is a multiple of the radix.
static limb chain_quotient(chain carry, column sum);

// The carry that is left over.
static piece chain_rest(chain carry);

// Word `index` of the element whose limbs are these pieces, each of which must fit a limb.
static word word_from_pieces(const piece pieces[FE_LIMBS], int index);
