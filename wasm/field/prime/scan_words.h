// Two more operations on words, for scanning tables. All two-lane back ends hold a word in a
// vector that is all zero bits for zero, so one definition serves them. The check of bounds has its
// own.
#pragma once

#include "field/prime/words.h"

// Whether a = b, in every lane.
INLINE selector selector_if_equal(int32_t a, int32_t b) {
  selector all = wasm_i32x4_splat(a);
  CONCEAL(all); // or the compiler compares scalars, and then selects between vectors
  selector equal = wasm_i32x4_eq(all, wasm_i32x4_splat(b));
  CONCEAL(equal);
  return equal;
}

// word_select(choice, a, kept) in fewer instructions, for a `kept` that is zero if the choice is
// true.
INLINE word word_merge(word kept, selector choice, word a) { return kept | (a & choice); }
