// Everything that works limb by limb. field/prime.h has the contracts.
#pragma once

#include "field/prime/words.h"

#define EACH_WORD(i) UNROLLED_FOR (int i = 0; i < FE_WORDS; i++)

INLINE void fe_load(fe *r, const int64_t limbs[FE_LIMBS]) {
  const int64_t *const lanes[] = {limbs, limbs};
  EACH_WORD (i) r->word[i] = word_from_values(lanes, i);
}

// Assigning the struct would compile to memory.copy, which costs as much as a product.
INLINE void fe_copy(fe *r, const fe *a) {
  EACH_WORD (i) r->word[i] = a->word[i];
}

INLINE void fe_add(fe *r, const fe *a, const fe *b) {
  EACH_WORD (i) r->word[i] = word_add(a->word[i], b->word[i]);
}

INLINE void fe_sub(fe *r, const fe *a, const fe *b) {
  EACH_WORD (i) r->word[i] = word_sub(a->word[i], b->word[i]);
}

INLINE void fe_scale(fe *r, const fe *a, int k) {
  EACH_WORD (i) r->word[i] = word_scale(a->word[i], k);
}

INLINE void fe_negate(fe *r, const fe *a) { fe_scale(r, a, -1); }

INLINE void fe_carry(fe *r, const fe *a) {
  fe zero;
  fe_load(&zero, FE_ZERO);
  word beneath = zero.word[0];
  EACH_WORD (i) {
    word excess = word_excess(a->word[i], i);
    r->word[i] = word_carry(a->word[i], excess, beneath);
    beneath = excess;
  }
}

// Takes away the nearest multiple of P, judged by the top limb: that many times TOP_UNIT leave the
// top limb, and come back as that many times FE_OVERFLOW, which is the same modulo p.
INLINE void fe_shrink(fe *r, const fe *a) {
  fe residue, folded;
  fe_load(&residue, FE_OVERFLOW);
  word overflow = word_overflow(a->word[FE_WORDS - 1]);
  EACH_WORD (i) {
    word kept = i == FE_WORDS - 1 ? word_drop_overflow(a->word[i], overflow) : a->word[i];
    folded.word[i] = word_fma(overflow, residue.word[i], kept);
  }
  fe_carry(r, &folded);
}

INLINE void fe_select(fe *r, mask choice, const fe *a, const fe *b) {
  selector lanes = selector_of(choice);
  EACH_WORD (i) r->word[i] = word_select(lanes, a->word[i], b->word[i]);
}

INLINE void fe_swap(fe *a, fe *b, mask choice) {
  fe first;
  fe_select(&first, choice, b, a);
  fe_select(b, choice, a, b);
  fe_copy(a, &first);
}

#if FE_LANES == 2

INLINE void fe_pair(fe *r, const fe *a, int i, const fe *b, int j) {
  EACH_WORD (w) r->word[w] = word_pair(a->word[w], i, b->word[w], j);
}

INLINE void fe_scale_lanes(fe *r, const fe *a, int j, int k) {
  EACH_WORD (i) r->word[i] = word_scale_lanes(a->word[i], j, k);
}

INLINE void fe_add_scaled(fe *r, const fe *a, const fe *b, int j, int k) {
  EACH_WORD (i) r->word[i] = word_add_scaled(a->word[i], b->word[i], j, k);
}

INLINE void fe_select_lanes(fe *r, mask first, mask second, const fe *a, const fe *b) {
  selector lanes = selector_of_lanes(first, second);
  EACH_WORD (i) r->word[i] = word_select(lanes, a->word[i], b->word[i]);
}

#endif
