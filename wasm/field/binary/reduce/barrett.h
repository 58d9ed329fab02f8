// Reduction modulo a polynomial f that is chosen at run time, by Barrett's method. Over GF(2) it is
// exact: the quotient of a by f is that of a·u by t^(2m), where u is the quotient of t^(2m) by f.
//
// Both products, by u and by f, are sums of shifted copies, one for each term. Where no low term of
// f reaches t^(m/2), u is f, so a trinomial or a pentanomial takes a handful of shifts. No f takes
// more than 2m + 1.
#pragma once

#include "field/binary/words.h"

// sum += a·terms / t^drop, in the lowest FE_WORDS words. Each copy of a is read from the byte in
// which it starts, and so needs a shift of less than a byte. No exponent may exceed `drop`, and a
// must reach FE_WORDS words and a byte beyond that bit.
INLINE void add_shifted_copies(word sum[FE_WORDS], const word *a, const term_list *terms,
                               int drop) {
  for (int j = 0; j < terms->count; j++) {
    unsigned position = (unsigned)(drop - terms->exponent[j]), shift = position % 8;
    const uint8_t *start = (const uint8_t *)a + position / 8;
    EACH_WORD (i) {
      word lower = wasm_u64x2_shr(wasm_v128_load(start + 16 * i), shift);
      sum[i] ^= lower | wasm_i64x2_shl(wasm_v128_load(start + 16 * i + 1), 8 - shift);
    }
  }
}

INLINE void reduce(fe *r, const word product[PRODUCT_WORDS]) {
  word padded[3 * FE_WORDS + 1], quotient[FE_WORDS], rest[FE_WORDS];
  UNROLLED_FOR (int i = 0; i <= 3 * FE_WORDS; i++) padded[i] = word_at(product, PRODUCT_BITS, i);
  EACH_WORD (i) quotient[i] = word_zero();
  add_shifted_copies(quotient, padded, &chosen_field.reciprocal, 2 * FIELD_BITS);

  // With words of zeros beneath it, the quotient can be moved up in the same way.
  EACH_WORD (i) {
    rest[i] = word_at(product, PRODUCT_BITS, i);
    padded[i] = word_zero();
    padded[FE_WORDS + i] = quotient[i];
  }
  add_shifted_copies(rest, padded, &chosen_field.low, 128 * FE_WORDS);
  EACH_WORD (i) r->word[i] = rest[i] & wasm_v128_load(&chosen_field.all_ones[2 * i]);
}
