// Reduction modulo a polynomial that is compiled in: t^m plus the powers of t in FIELD_TERMS.
#pragma once

#include "field/binary/words.h"

// Replaces t^m by the low terms in a polynomial of `bits` bits. What is left has at most
// max(m, bits - m + FIELD_TERMS[0]) bits.
INLINE void fold(word a[PRODUCT_WORDS], int bits) {
  word high[PRODUCT_WORDS];
  UNROLLED_FOR (int i = 0; i < PRODUCT_WORDS; i++) high[i] = bits_at(a, bits, FIELD_BITS + 128 * i);
  UNROLLED_FOR (int i = 0; i < PRODUCT_WORDS; i++) {
    a[i] &= ones_below(FIELD_BITS, i);
    UNROLLED_FOR (int j = 0; j < FIELD_TERM_COUNT; j++) {
      int position = 128 * i - FIELD_TERMS[j];
      if (position < bits - FIELD_BITS) a[i] ^= bits_at(high, bits - FIELD_BITS, position);
    }
  }
}

// Two folds suffice, since no low term exceeds t^(m/2). The product is overwritten.
INLINE void reduce(fe *r, word product[PRODUCT_WORDS]) {
  fold(product, PRODUCT_BITS);
  fold(product, PRODUCT_BITS - FIELD_BITS + FIELD_TERMS[0]);
  EACH_WORD (i) r->word[i] = product[i];
}
