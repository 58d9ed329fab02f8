// A binary field as the lab uses it: field/binary.h, and a choice of inversion.
#pragma once

#include "lab/tally.h"

#include "field/binary.h"
#include "lab/field/divider.h"
#include "lab/parameters.h"

INLINE bool fe_is_zero_var(const fe *a) {
  word any = word_zero();
  EACH_WORD (i) any |= a->word[i];
  return !wasm_v128_any_true(any);
}

// r = 1/a, or 0 if a = 0.
OUTLINE void fe_inverse_var(fe *r, const fe *a, int inversion) {
  if (inversion != INVERSION_DIVIDER) return fe_invert(r, a);
  fe one;
  fe_load(&one, FE_ONE);
  fe_divide_var(r, &one, a);
}

// r = a/b, or 0 if b = 0. Without the divider, that is an inversion and a product.
OUTLINE void fe_quotient_var(fe *r, const fe *a, const fe *b, int inversion) {
  if (inversion == INVERSION_DIVIDER) return fe_divide_var(r, a, b);
  fe inverse;
  fe_invert(&inverse, b);
  fe_mul(r, a, &inverse);
}

// From FIELD_BYTES big-endian bytes, which must hold less than 2^m.
INLINE void fe_read(fe *r, const uint8_t *bytes) { fe_from_bytes(r, bytes); }

INLINE void fe_write(uint8_t *bytes, const fe *a) { fe_to_bytes(bytes, a); }
