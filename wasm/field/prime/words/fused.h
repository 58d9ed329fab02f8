// Two elements at a time in relaxed SIMD: limbs are integers held in doubles, and a fused
// multiply-add splits each product exactly in two. Operations not described here are in ../words.h.
#pragma once

#include "field/prime/words/relaxed.h"

typedef word piece;

// The sum is (high - ROUNDER) + (low + UNIT_ROUNDER). With these offsets, one multiply-add joins
// the high part of a column to the low part of the next, since ROUNDER / radix = UNIT_ROUNDER.
// Exact while |high - ROUNDER| < 2^51·radix and |low + UNIT_ROUNDER| < 2^51.
typedef struct {
  word high, low;
  bool empty; // known at compile time
} column;

INLINE word word_of(double value) { return doubles_of(value); }
INLINE word word_add(word a, word b) { return wasm_f64x2_add(a, b); }
INLINE word word_sub(word a, word b) { return wasm_f64x2_sub(a, b); }
INLINE word word_fma(word a, word b, word c) { return wasm_f64x2_relaxed_madd(a, b, c); }
INLINE word word_scale_lanes(word a, int j, int k) {
  return wasm_f64x2_mul(a, wasm_f64x2_make(j, k));
}
INLINE word word_add_scaled(word a, word b, int j, int k) {
  return word_fma(b, wasm_f64x2_make(j, k), a);
}
INLINE word word_scale(word a, int k) { return word_scale_lanes(a, k, k); }

// Here an excess keeps its factor of the radix: it is a rounded to a multiple of the radix.
INLINE word limb_excess(limb a) {
  return word_sub(word_add(a, word_of(ROUNDER)), word_of(ROUNDER));
}
INLINE word word_excess(word a, int index) {
  return index == TOP_LIMB ? word_of(0) : limb_excess(a);
}
INLINE limb limb_add_excess(limb a, word excess_beneath) {
  return word_fma(excess_beneath, word_of(1.0 / LIMB_RADIX), a);
}
INLINE word word_carry(word a, word excess, word excess_beneath) {
  return limb_add_excess(word_sub(a, excess), excess_beneath);
}

INLINE word word_overflow(word last) {
  word rounded = word_fma(last, word_of(1.0 / TOP_UNIT), word_of(UNIT_ROUNDER)); // rounds
  return word_sub(rounded, word_of(UNIT_ROUNDER));
}
INLINE word word_drop_overflow(word last, word overflow) {
  return word_fma(overflow, word_of(-(double)TOP_UNIT), last);
}

// The conversion instructions would do, but engines compile them with branches.
INLINE word word_from_values(const int64_t *const lanes[FE_LANES], int index) {
  word values = wasm_i64x2_make(lanes[0][index], lanes[1][index]);
  return word_sub(wasm_i64x2_add(values, word_of(UNIT_ROUNDER)), word_of(UNIT_ROUNDER));
}

INLINE int64_t limb_value(const word *words, int i, int lane) {
  word values = wasm_i64x2_sub(word_add(words[i], word_of(UNIT_ROUNDER)), word_of(UNIT_ROUNDER));
  return lane ? wasm_i64x2_extract_lane(values, 1) : wasm_i64x2_extract_lane(values, 0);
}

INLINE limb limb_at(const word *words, int i) { return words[i]; }

INLINE column column_zero(void) { return (column){word_of(ROUNDER), word_of(-UNIT_ROUNDER), true}; }

INLINE column column_add_product(column sum, limb a, limb b) {
  word high = word_fma(a, b, sum.high); // rounds to a multiple of the radix
  // What the rounding dropped is a·b - (high - sum.high), at most half a radix. The first product
  // takes in the offset of `low` at the same time, which saves an addition.
  word before = sum.empty ? word_of(ROUNDER - UNIT_ROUNDER) : sum.high;
  word dropped = word_fma(a, b, word_sub(before, high));
  word low = sum.empty ? dropped : word_add(sum.low, dropped);
  PIN(low);
  return (column){high, low, false};
}

// The greatest multiple of a piece that fits the low part whole. Wider limbs make larger pieces.
#define WHOLE_MULTIPLE (FE_LIMB_BITS <= 44 ? 2 : 1)

// sum + k·a for a constant k.
INLINE column column_add_multiple(column sum, piece a, int64_t k) {
  if (k == 0) return sum;
  if (k < -WHOLE_MULTIPLE || k > WHOLE_MULTIPLE) return column_add_product(sum, a, limb_of(k));
  return (column){sum.high, word_fma(a, limb_of(k), sum.low), false};
}

// The low part of a column plus the high part of the one beneath: a limb of the product, though
// one of large magnitude. It must stay below 2^53.
INLINE piece column_piece(column sum, column beneath) {
  piece joined = word_fma(beneath.high, word_of(1.0 / LIMB_RADIX), sum.low);
  PIN(joined);
  return joined;
}

// The column with that piece for its low part, which thus loses its offset. It can take more
// products and multiples, and its low part remains a piece. It must not be joined again.
INLINE column column_join(column sum, column beneath) {
  return (column){sum.high, column_piece(sum, beneath), false};
}

// Splits a + k·b, for a constant k, into a limb, which replaces a, and the excess, which is
// returned. The excess is rounded from an estimate of the sum, so the limb can pass half a radix,
// by one part in 2^53 of that sum.
INLINE word piece_carry_multiple(piece *a, piece b, int64_t k) {
  word excess = limb_excess(k ? word_fma(b, limb_of(k), *a) : *a); // the multiply-add rounds too
  *a = word_sub(*a, k ? wasm_f64x2_relaxed_nmadd(b, limb_of(k), excess) : excess);
  PIN(*a);
  return excess;
}

// The limb q, at most half a radix in size, for which a + q·p is a multiple of the radix: what is
// dropped when a·MONTGOMERY_FACTOR is rounded to one. That product must be below 2^51·radix.
INLINE limb piece_quotient(piece a) {
  word high = word_fma(a, limb_of(MONTGOMERY_FACTOR), word_of(ROUNDER)); // rounds
  return word_fma(a, limb_of(MONTGOMERY_FACTOR), word_sub(word_of(ROUNDER), high));
}

// a + quotient·(the lowest limb of p), for the quotient of a. As a multiple of the radix it is
// exact.
INLINE word piece_cleared(piece a, limb quotient) {
  return word_fma(quotient, limb_of(REDUCER[0]), a);
}
