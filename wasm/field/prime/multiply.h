// Products in the field: a schoolbook product fed to the field's reduction. field/prime.h has
// the contracts.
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

INLINE void expand_mul(fe *r, const fe *a, const fe *b, bool square) {
  product in;
  product_of(&in, a, b);
  in.square = square;
  reduce(r, &in);
}

OUTLINE void fe_mul_unhooked(fe *r, const fe *a, const fe *b) { expand_mul(r, a, b, false); }

INLINE void fe_mul(fe *r, const fe *a, const fe *b) {
  HOOK(OP_MUL);
  fe_mul_unhooked(r, a, b);
}

OUTLINE void fe_sqr(fe *r, const fe *a) {
  HOOK(OP_SQR);
  expand_mul(r, a, a, true);
}

// Where a product is short, expanding it in place keeps its operands in registers. It is not worth
// the download everywhere: P-256 gains a few percent in Chromium and loses as much in Firefox, and
// X25519's baseline gains 5% for 11 kB of code.
INLINE void fe_mul_hot(fe *r, const fe *a, const fe *b) {
  if (FE_EXPAND_HOT)
    expand_mul(r, a, b, false);
  else
    fe_mul(r, a, b);
}

INLINE void fe_sqr_hot(fe *r, const fe *a) {
  if (FE_EXPAND_HOT)
    expand_mul(r, a, a, true);
  else
    fe_sqr(r, a);
}

OUTLINE void fe_mul_add(fe *r, const fe *a, const fe *b, const fe *c, const fe *d) {
  product in;
  product_of(&in, a, b);
  in.terms = 2;
  load_factor(in.a[1], c);
  load_factor(in.b[1], d);
  reduce(r, &in);
}

#if !FE_MONTGOMERY
INLINE void fe_mul_small(fe *r, const fe *a, int32_t k) {
  product in;
  product_of(&in, a, a);
  in.b_limbs = 1;
  in.b[0][0] = limb_of(k);
  reduce(r, &in);
}
#endif
