// Copying, comparing and choosing byte strings in constant time. Every length is a multiple of 16.
#pragma once

#include <wasm_simd128.h>

#include "base/compiler.h"

OUTLINE void copy_vectors(void *to, const void *from, size_t bytes) {
  for (size_t i = 0; i < bytes; i += 16)
    wasm_v128_store((uint8_t *)to + i, wasm_v128_load((const uint8_t *)from + i));
}

// All ones if a and b are equal, and otherwise zero. The difference is folded within
// vectors and the result is concealed: given a scalar condition, clang makes a branch of its use.
OUTLINE v128_t mask_if_equal(const void *a, const void *b, size_t bytes) {
  v128_t difference = wasm_i64x2_const_splat(0);
  for (size_t i = 0; i < bytes; i += 16)
    difference |= wasm_v128_load((const uint8_t *)a + i) ^ wasm_v128_load((const uint8_t *)b + i);
  difference |= wasm_i32x4_shuffle(difference, difference, 2, 3, 0, 1);
  difference |= wasm_i32x4_shuffle(difference, difference, 1, 0, 3, 2);
  CONCEAL(difference);
  v128_t equal = wasm_i32x4_eq(difference, wasm_i64x2_const_splat(0));
  CONCEAL(equal);
  return equal;
}

INLINE bool are_equal_var(const void *a, const void *b, size_t bytes) {
  return wasm_v128_any_true(mask_if_equal(a, b, bytes));
}

// `choice` is from mask_if_equal.
INLINE void select_vectors(uint8_t *r, v128_t choice, const uint8_t *if_true,
                           const uint8_t *if_false, size_t bytes) {
  for (size_t i = 0; i < bytes; i += 16) {
    v128_t a = wasm_v128_load(if_true + i), b = wasm_v128_load(if_false + i);
    wasm_v128_store(r + i, wasm_v128_bitselect(a, b, choice));
  }
}
