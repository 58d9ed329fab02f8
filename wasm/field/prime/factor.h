// Elements that are ready to be multiplied, for a formula that uses each of them several times.
//
// Most back ends multiply an element as it is, and there an fe_factor is an fe. But
// words/fused_integer.h must carry an element first. There an fe_factor holds the result, so that
// the carry is done only once.
//
// fe_prepare(r, a) makes a factor of an element. Each factor_* function is the fe_* function of the
// same name in field/prime.h, with factors for operands. Products give elements, and the others
// factors. There is one more rule: factor_sub takes only what fe_prepare gave, and its result may
// be multiplied only by such a factor. A product of two differences, or a square, is not exact.
#pragma once

#include "field/prime.h"

#if !FE_CARRIES_FACTORS

typedef fe fe_factor;

#define fe_prepare fe_copy
#define factor_sub fe_sub
#define factor_select fe_select
#define factor_pair fe_pair
#define factor_mul fe_mul
#define factor_sqr fe_sqr
#define factor_mul_hot fe_mul_hot
#define factor_sqr_hot fe_sqr_hot
#define factor_mul_small fe_mul_small

#else

typedef struct {
  limb limb[FE_LIMBS];
} fe_factor;

INLINE void fe_prepare(fe_factor *r, const fe *a) { load_factor(r->limb, a); }

INLINE void factor_sub(fe_factor *r, const fe_factor *a, const fe_factor *b) {
  EACH_WORD (i) r->limb[i] = limb_sub(a->limb[i], b->limb[i]);
}

INLINE void factor_select(fe_factor *r, mask choice, const fe_factor *a, const fe_factor *b) {
  selector lanes = selector_of(choice);
  EACH_WORD (i) r->limb[i] = word_select(lanes, a->limb[i], b->limb[i]);
}

INLINE void factor_pair(fe_factor *r, const fe_factor *a, int i, const fe_factor *b, int j) {
  EACH_WORD (w) r->limb[w] = word_pair(a->limb[w], i, b->limb[w], j);
}

INLINE void multiply_limbs(fe *r, const limb *a, const limb *b, int b_limbs, bool square) {
  product in;
  in.terms = 1;
  in.b_limbs = b_limbs;
  in.square = square;
  EACH_WORD (i) {
    in.a[0][i] = a[i];
    if (i < b_limbs) in.b[0][i] = b[i];
  }
  reduce(r, &in);
}

INLINE void factor_mul_hot(fe *r, const fe_factor *a, const fe_factor *b) {
  multiply_limbs(r, a->limb, b->limb, FE_LIMBS, false);
}

INLINE void factor_sqr_hot(fe *r, const fe_factor *a) {
  multiply_limbs(r, a->limb, a->limb, FE_LIMBS, true);
}

OUTLINE void factor_mul(fe *r, const fe_factor *a, const fe_factor *b) { factor_mul_hot(r, a, b); }
OUTLINE void factor_sqr(fe *r, const fe_factor *a) { factor_sqr_hot(r, a); }

INLINE void factor_mul_small(fe *r, const fe_factor *a, int32_t k) {
  limb small = limb_of(k);
  multiply_limbs(r, a->limb, &small, 1, false);
}

#endif
