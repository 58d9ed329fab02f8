// A binary field as the lab uses it: field/binary.h, and a choice of inversion.
#pragma once

#include "field/binary.h"
#include "lab/field/divider.h"
#include "lab/parameters.h"

extern int chosen_inversion; // an INVERSION_*, which entry/lab.h holds

INLINE void fe_set_bit(fe *r, bool one) { fe_load(r, one ? FE_ONE : FE_ZERO); }

INLINE bool fe_is_zero_var(const fe *a) {
  word any = word_zero();
  EACH_WORD (i) any |= a->word[i];
  return !wasm_v128_any_true(any);
}

// r = 1/a, or 0 if a = 0.
OUTLINE void fe_inverse_var(fe *r, const fe *a) {
  HOOK(OP_INVERT);
  if (chosen_inversion == INVERSION_DIVIDER) {
    fe one;
    fe_load(&one, FE_ONE);
    fe_divide_var(r, &one, a);
  } else {
    fe_invert(r, a);
  }
  HOOK(OP_END);
}

// r = a/b. Without the divider, that is an inversion and a product.
OUTLINE void fe_quotient_var(fe *r, const fe *a, const fe *b) {
  HOOK(OP_DIVIDE);
  if (chosen_inversion == INVERSION_DIVIDER) {
    fe_divide_var(r, a, b);
  } else {
    fe inverse;
    fe_invert(&inverse, b);
    fe_mul(r, a, &inverse);
  }
  HOOK(OP_END);
}

// From FIELD_BYTES big-endian bytes, which must hold less than 2^m.
INLINE void fe_read(fe *r, const uint8_t *bytes) { fe_from_bytes(r, bytes); }

INLINE void fe_write(uint8_t *bytes, const fe *a) { fe_to_bytes(bytes, a); }

#include "lab/field/probes.h"
