// Chooses the back end: the only code that knows how limbs are held and multiplied. Each defines
//
//   word      the unit of storage and of linear arithmetic; an element is FE_WORDS of them
//   selector  a mask per lane, in the shape of a word
//   limb      one limb of every lane, as a factor
//   column    a sum of limb products
//   digit     one limb's worth of a column
//
// and the operations on them that scalar.h documents. fused.h has columns of another kind, and so
// reductions of its own.
#pragma once

#include "base/mask.h"
#include "constants.h"

#define LIMB_RADIX ((int64_t)1 << FE_LIMB_BITS)
#define LIMB_HALF (LIMB_RADIX / 2)
#define TOP_LIMB (FE_LIMBS - 1)

#include FE_BACK_END

typedef struct {
  word word[FE_WORDS];
} fe;
