// The contract of a back end: the only code that knows how limbs are held and multiplied. Each back
// end in words/ defines FE_LANES, FE_WORDS, the functions below and these types:
//
//   word      the unit of storage and of linear arithmetic; an element is FE_WORDS of them
//   selector  a mask per lane, in the shape of a word
//   limb      one limb of every lane, as a factor
//   column    a sum of limb products
//   piece     the part of a column that stays at its weight once the rest is carried up
//
// No function checks for overflow. The back ends in check/ do, by running the same C on intervals.
#pragma once

#include "base/mask.h"
#include "field/prime/parameters.h"

#define LIMB_RADIX ((int64_t)1 << FE_LIMB_BITS)
#define LIMB_HALF (LIMB_RADIX / 2)
#define TOP_LIMB (FE_LIMBS - 1)

#include FE_BACK_END

typedef struct {
  word word[FE_WORDS];
} fe;

// The back end has defined all of these by now, so declaring them checks their types.

// a + b, a - b, k·a and a·b + c, limb by limb. Each result must fit a limb. The b of word_fma must
// be a word of a public constant: a back end may branch on it.
static word word_add(word a, word b);
static word word_sub(word a, word b);
static word word_scale(word a, int k);
static word word_fma(word a, word b, word c);

// The same choice in every lane, and choice ? a : b.
static selector selector_of(mask choice);
static word word_select(selector choice, word a, word b);

// What each limb of word `index` must hand up to reach magnitude 1; zero for the top limb.
static word word_excess(word a, int index);
// Each limb less its excess, plus the excess of the limb beneath it.
static word word_carry(word a, word excess, word excess_beneath);

// The top limb of the last word divided by TOP_UNIT and rounded, in the place of each limb. Unless
// TOP_UNIT is a power of two, a quotient that is close to a tie may be rounded the other way.
static word word_overflow(word last);
// The last word with that many times TOP_UNIT taken from its top limb.
static word word_drop_overflow(word last, word overflow);

// Word `index` of the element that has these limbs in each lane.
static word word_from_values(const int64_t *const lanes[FE_LANES], int index);
// The value of limb i in one lane.
static int64_t limb_value(const word *words, int i, int lane);

// Limb i of an element, a constant, and twice a limb, each as a factor. limb_at may carry, so only
// all of an element's factors together have its value.
static limb limb_at(const word *words, int i);
static limb limb_of(int64_t value);
static limb limb_twice(limb a);

// An empty sum, sum + a·b, and sum + k·a for a constant k. Each must fit what the back end
// multiplies: a limb, or in words/fused_integer.h, 31 bits and a whole piece.
static column column_zero(void);
static column column_add_product(column sum, limb a, limb b);
static column column_add_multiple(column sum, piece a, int64_t k);

#if FE_LANES == 2
// The words of fe_pair, fe_scale_lanes, fe_add_scaled and fe_select_lanes.
static word word_pair(word a, int i, word b, int j);
static word word_scale_lanes(word a, int j, int k);
static word word_add_scaled(word a, word b, int j, int k);
static selector selector_of_lanes(mask first, mask second);
#endif

// How columns become limbs again depends on their kind, and so do the reductions. chain.h has the
// contract for the scalar and baseline back ends, and each of the relaxed ones describes its own.
