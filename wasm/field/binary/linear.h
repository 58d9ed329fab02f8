// Everything that works word by word.
#pragma once

#include "base/mask.h"
#include "field/binary/words.h"

INLINE void fe_load(fe *r, const uint64_t limbs[2 * FE_WORDS]) {
  EACH_WORD (i) r->word[i] = wasm_v128_load(&limbs[2 * i]);
}

// Assigning the struct would compile to memory.copy, which costs as much as a product.
INLINE void fe_copy(fe *r, const fe *a) {
  EACH_WORD (i) r->word[i] = a->word[i];
}

INLINE void fe_add(fe *r, const fe *a, const fe *b) {
  EACH_WORD (i) r->word[i] = a->word[i] ^ b->word[i];
}

INLINE void fe_add_bit(fe *r, const fe *a, mask choice) {
  fe_copy(r, a);
  r->word[0] ^= wasm_i32x4_make(choice & 1, 0, 0, 0);
}

INLINE void fe_select(fe *r, mask choice, const fe *a, const fe *b) {
  word lanes = wasm_i32x4_splat(choice);
  EACH_WORD (i) r->word[i] = wasm_v128_bitselect(a->word[i], b->word[i], lanes);
}

INLINE void fe_swap(fe *a, fe *b, mask choice) {
  word lanes = wasm_i32x4_splat(choice);
  EACH_WORD (i) {
    word difference = (a->word[i] ^ b->word[i]) & lanes;
    a->word[i] ^= difference;
    b->word[i] ^= difference;
  }
}

INLINE mask fe_is_zero(const fe *a) {
  word any = word_zero();
  EACH_WORD (i) any |= a->word[i];
  uint64_t limb = wasm_u64x2_extract_lane(any, 0) | wasm_u64x2_extract_lane(any, 1);
  return mask_if_zero((uint32_t)(limb | limb >> 32));
}

INLINE mask fe_low_bit(const fe *a) { return mask_if_odd(wasm_u32x4_extract_lane(a->word[0], 0)); }

// The trace is linear: the parity of the bits whose monomials have trace 1.
INLINE mask fe_trace(const fe *a) {
  fe counted;
  fe_load(&counted, FE_TRACE_BITS);
  word sum = word_zero();
  EACH_WORD (i) sum ^= a->word[i] & counted.word[i];
  uint64_t limb = wasm_u64x2_extract_lane(sum, 0) ^ wasm_u64x2_extract_lane(sum, 1);
  for (int half = 32; half > 0; half /= 2) limb ^= limb >> half;
  return mask_if_odd((uint32_t)limb);
}
