// Products in the field: a schoolbook product fed to the field's reduction.
#pragma once

#include "base/hooks.h"
#include "field/prime/product.h"

#include FE_REDUCTION

INLINE void product_of(product *in, const fe *a, const fe *b) {
  in->terms = 1;
  in->b_limbs = FE_LIMBS;
  in->square = false;
  load_factor(in->a[0], a);
  load_factor(in->b[0], b);
}

// For conversions, which are no part of any formula's count.
OUTLINE void fe_mul_unhooked(fe *r, const fe *a, const fe *b) {
  product in;
  product_of(&in, a, b);
  reduce(r, &in);
}

INLINE void fe_mul(fe *r, const fe *a, const fe *b) {
  HOOK(OP_MUL);
  fe_mul_unhooked(r, a, b);
}

OUTLINE void fe_sqr(fe *r, const fe *a) {
  HOOK(OP_SQR);
  product in;
  product_of(&in, a, a);
  in.square = true;
  reduce(r, &in);
}

// r = a·b + c·d with one reduction. The two products share the budget.
OUTLINE void fe_mul_add(fe *r, const fe *a, const fe *b, const fe *c, const fe *d) {
  product in;
  product_of(&in, a, b);
  in.terms = 2;
  load_factor(in.a[1], c);
  load_factor(in.b[1], d);
  reduce(r, &in);
}

#if !FE_MONTGOMERY
// r = k·a of magnitude 1, for a constant k that fits a limb.
INLINE void fe_mul_small(fe *r, const fe *a, int32_t k) {
  product in;
  product_of(&in, a, a);
  in.b_limbs = 1;
  in.b[0][0] = limb_of(k);
  reduce(r, &in);
}
#endif
