// Two elements at a time in relaxed SIMD, for limbs too wide for fused.h: a fused multiply-add
// splits each product in two as it does there, but the parts are summed as 64-bit integers.
// Operations not described here are in ../words.h.
//
// Such a limb fills its double, so a factor has no room to be a sum. Therefore the carry comes
// before a product and not after it. An element holds the integer columns that its product left,
// sums are taken of those, and limb_at carries them as it makes each factor. So magnitude 1 means
// here what a product can leave, below 2^8 times half a radix, and a product takes any magnitudes.
//
// That carry leaves the top limb for the lowest, so p must be radix^FE_LIMBS - REDUCER[0].
#pragma once

#include "field/prime/words/relaxed.h"

_Static_assert(FIELD_BITS == FE_LIMBS * FE_LIMB_BITS, "the top limb is as wide as the others");

// Each part is a sum of the bit patterns of doubles. Those exceed the numbers that they stand for
// by constants, whose sum modulo 2^64 is known at compile time, and is taken away once, at the end.
typedef struct {
  word sum;
  uint64_t offset;
} piece;

typedef struct {
  piece low, high; // high counts radices
} column;

INLINE uint64_t bits_of(double value) {
  union {
    double value;
    uint64_t bits;
  } both = {value};
  return both.bits;
}

INLINE word word_of(uint64_t value) { return wasm_u64x2_splat(value); }
INLINE word word_add(word a, word b) { return wasm_i64x2_add(a, b); }
INLINE word word_sub(word a, word b) { return wasm_i64x2_sub(a, b); }

// By shifts and additions, since i64x2.mul is slow.
INLINE word word_scale(word a, int k) {
  word sum = word_of(0);
  UNROLLED_FOR (int bit = 0; bit < 31; bit++) {
    if (!(__builtin_abs(k) >> bit & 1)) continue;
    word shifted = wasm_i64x2_shl(a, (uint32_t)bit);
    CONCEAL(shifted); // or the compiler gathers the shifts into that instruction
    sum = k < 0 ? word_sub(sum, shifted) : word_add(sum, shifted);
  }
  return sum;
}

INLINE word word_scale_lanes(word a, int j, int k) {
  return word_pair(word_scale(a, j), 0, word_scale(a, k), 1);
}
INLINE word word_add_scaled(word a, word b, int j, int k) {
  return word_add(a, word_scale_lanes(b, j, k));
}

// Here b must be a small constant, the same in both lanes.
INLINE word word_fma(word a, word b, word c) {
  return word_add(c, word_scale(a, (int)wasm_i64x2_extract_lane(b, 0)));
}

// x86 has no arithmetic shift of 64-bit lanes. So a word is raised by 2^63, which makes it unsigned
// and leaves this much extra in its excess; and by half a radix, so that the shift rounds.
#define EXCESS_BIAS ((int64_t)1 << (63 - FE_LIMB_BITS))

INLINE word word_raised(word a) { return word_add(a, word_of(((uint64_t)1 << 63) + LIMB_HALF)); }
INLINE word biased_excess(word a) { return wasm_u64x2_shr(word_raised(a), FE_LIMB_BITS); }

INLINE word word_overflow(word last) { return word_sub(biased_excess(last), word_of(EXCESS_BIAS)); }
INLINE word word_drop_overflow(word last, word overflow) {
  return word_sub(last, wasm_i64x2_shl(overflow, FE_LIMB_BITS));
}

INLINE word word_excess(word a, int index) {
  return index == TOP_LIMB ? word_of(0) : word_overflow(a);
}
INLINE word word_carry(word a, word excess, word excess_beneath) {
  return word_add(word_drop_overflow(a, excess), excess_beneath);
}

INLINE word word_from_values(const int64_t *const lanes[FE_LANES], int index) {
  return wasm_i64x2_make(lanes[0][index], lanes[1][index]);
}

INLINE int64_t limb_value(const word *words, int i, int lane) {
  return lane ? wasm_i64x2_extract_lane(words[i], 1) : wasm_i64x2_extract_lane(words[i], 0);
}

// What word i keeps of itself, plus the excess of the word beneath it. As they are computed, both
// are positive and their sum is below 2^52. So it is the low bits of a double just above 2^52, and
// one subtraction converts it and removes every offset.
INLINE limb limb_at(const word *words, int i) {
  int weight = i > 0 ? 1 : (int)REDUCER[0];
  word kept = word_raised(words[i]) & word_of(LIMB_RADIX - 1);
  word received = word_scale(biased_excess(words[i > 0 ? i - 1 : TOP_LIMB]), weight);
  return wasm_f64x2_sub(word_add(kept | doubles_of(0x1p52), received),
                        doubles_of(0x1p52 + LIMB_HALF + weight * EXCESS_BIAS));
}

INLINE limb limb_sub(limb a, limb b) { return wasm_f64x2_sub(a, b); }

INLINE piece piece_add(piece a, piece b) {
  return (piece){word_add(a.sum, b.sum), a.offset + b.offset};
}

INLINE column column_zero(void) { return (column){{word_of(0), 0}, {word_of(0), 0}}; }

// Exact for |a·b| < 2^51·radix. Then each part lies among doubles that are one step apart, a radix
// or a unit, so its bit pattern counts those steps.
INLINE column column_add_product(column sum, limb a, limb b) {
  v128_t high = wasm_f64x2_relaxed_madd(a, b, doubles_of(ROUNDER)); // rounds
  v128_t taken = wasm_f64x2_sub(doubles_of(ROUNDER + UNIT_ROUNDER), high);
  v128_t low = wasm_f64x2_relaxed_madd(a, b, taken);
  sum.low = piece_add(sum.low, (piece){low, bits_of(UNIT_ROUNDER)});
  sum.high = piece_add(sum.high, (piece){high, bits_of(ROUNDER)});
  PIN(sum.low.sum);
  PIN(sum.high.sum);
  return sum;
}

INLINE column column_add_multiple(column sum, piece a, int64_t k) {
  sum.low = piece_add(sum.low, (piece){word_scale(a.sum, (int)k), (uint64_t)k * a.offset});
  return sum;
}

// The low part of a column plus the high part of the one beneath: a limb of the product.
INLINE piece column_piece(column sum, column beneath) { return piece_add(sum.low, beneath.high); }

// The number that a piece stands for, which must fit 64 bits.
INLINE word word_of_piece(piece a) { return word_sub(a.sum, word_of(a.offset)); }
