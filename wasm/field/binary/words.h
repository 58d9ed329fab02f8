// Polynomials over GF(2) as arrays of vectors: bit i of word j is the coefficient of t^(128j + i).
#pragma once

#include <wasm_simd128.h>

#include "base/compiler.h"
#include "field/binary/parameters.h"

typedef v128_t word;

typedef struct {
  word word[FE_WORDS];
} fe;

// An operand made ready for products: tables[16j + n] is byte j of the unreduced n·a.
typedef struct {
  _Alignas(word) uint8_t tables[16 * FE_TABLES];
} fe_factor;

#define EACH_WORD(i) UNROLLED_FOR (int i = 0; i < FE_WORDS; i++)

// The words that hold a polynomial of so many bits.
#define WORDS_FOR(bits) (((bits) + 127) / 128)

// The length of a product before it is reduced.
#define PRODUCT_BITS (2 * FE_BITS - 1)
#define PRODUCT_WORDS WORDS_FOR(PRODUCT_BITS)

INLINE word word_zero(void) { return wasm_i64x2_const(0, 0); }

// Byte i of the result is byte indices[i] of the table, looked up inside a register and so without
// touching an address. Every index must be below 16: there the relaxed instruction, which skips a
// range check, is defined to agree with the plain one on every engine.
INLINE word word_lookup(word table, word indices) {
#ifdef __wasm_relaxed_simd__
  return wasm_i8x16_relaxed_swizzle(table, indices);
#else
  return wasm_i8x16_swizzle(table, indices);
#endif
}

// Alternates groups of `size` bytes from a and b, taken from their low or their high halves.
INLINE word word_interleave(word a, word b, int size, bool high) {
  switch (size) {
  case 1:
    return high ? wasm_i8x16_shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15,
                                     31)
                : wasm_i8x16_shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  case 2:
    return high ? wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15)
                : wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
  case 4:
    return high ? wasm_i32x4_shuffle(a, b, 2, 6, 3, 7) : wasm_i32x4_shuffle(a, b, 0, 4, 1, 5);
  default:
    return high ? wasm_i64x2_shuffle(a, b, 1, 3) : wasm_i64x2_shuffle(a, b, 0, 2);
  }
}

// In the rest of this file, `bits` is the length of the polynomial a. It and the positions are
// constants, so only the instructions that can meet a non-zero bit are emitted.

INLINE word word_at(const word a[], int bits, int i) {
  return i >= 0 && 128 * i < bits ? a[i] : word_zero();
}

// The 128 bits of a from bit 64·limb on.
INLINE word limbs_at(const word a[], int bits, int limb) {
  if (limb < -1 || 64 * limb >= bits) return word_zero();
  word first = word_at(a, bits, limb >> 1);
  return limb & 1 ? wasm_i64x2_shuffle(first, word_at(a, bits, (limb >> 1) + 1), 1, 2) : first;
}

// The 128 bits of a from bit `position` on, which may be negative.
INLINE word bits_at(const word a[], int bits, int position) {
  int limb = position >> 6, shift = position & 63;
  word lower = wasm_u64x2_shr(limbs_at(a, bits, limb), shift);
  if (shift == 0) return lower;
  word upper = wasm_i64x2_shl(limbs_at(a, bits, limb + 1), 64 - shift);
  bool lower_is_empty = (limb < 0 ? position + 64 : position) >= bits;
  return lower_is_empty ? upper : lower | upper;
}

// Word i of the polynomial whose lowest `bits` coefficients are 1.
INLINE word ones_below(int bits, int i) {
  uint64_t limbs[2];
  UNROLLED_FOR (int j = 0; j < 2; j++) {
    int count = bits - 128 * i - 64 * j;
    limbs[j] = count <= 0 ? 0 : count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
  }
  return wasm_u64x2_make(limbs[0], limbs[1]);
}
