// Two elements at a time in baseline SIMD: 32-bit limbs, widened by extmul into 64-bit columns.
// ../words.h and ../chain.h say what each operation means.
#pragma once

#include <wasm_simd128.h>

#define FE_LANES 2
#define FE_WORDS ((FE_LIMBS + 1) / 2)

typedef v128_t word;     // i32x4: limb 2i of lanes 0 and 1, then limb 2i + 1 of both
typedef v128_t selector; // i32x4
typedef v128_t limb;     // i32x4, of which the low two count
typedef v128_t column;   // i64x2
typedef column piece;
typedef v128_t chain; // i64x2: the carry plus CHAIN_BIAS

INLINE word word_add(word a, word b) { return wasm_i32x4_add(a, b); }
INLINE word word_sub(word a, word b) { return wasm_i32x4_sub(a, b); }
INLINE word word_scale_lanes(word a, int j, int k) {
  return wasm_i32x4_mul(a, wasm_i32x4_make(j, k, j, k));
}
INLINE word word_add_scaled(word a, word b, int j, int k) {
  return word_add(a, word_scale_lanes(b, j, k));
}
INLINE word word_scale(word a, int k) { return word_scale_lanes(a, k, k); }

// (lane i of a | lane j of b)
INLINE word word_pair(word a, int i, word b, int j) {
  if (i == 0)
    return j ? wasm_i32x4_shuffle(a, b, 0, 5, 2, 7) : wasm_i32x4_shuffle(a, b, 0, 4, 2, 6);
  return j ? wasm_i32x4_shuffle(a, b, 1, 5, 3, 7) : wasm_i32x4_shuffle(a, b, 1, 4, 3, 6);
}

INLINE selector selector_of(mask choice) { return wasm_i32x4_splat(choice); }
INLINE selector selector_of_lanes(mask first, mask second) {
  return wasm_i32x4_make(first, second, first, second);
}
INLINE word word_select(selector choice, word a, word b) {
  return wasm_v128_bitselect(a, b, choice);
}

INLINE word word_excess(word a, int index) {
  word excess = wasm_i32x4_shr(word_add(a, wasm_i32x4_splat(LIMB_HALF)), FE_LIMB_BITS);
  return excess & wasm_i64x2_make(-(2 * index < TOP_LIMB), -(2 * index + 1 < TOP_LIMB));
}

INLINE word word_carry(word a, word excess, word excess_beneath) {
  word kept = word_sub(a, wasm_i32x4_shl(excess, FE_LIMB_BITS));
  return word_add(kept, wasm_i64x2_shuffle(excess_beneath, excess, 1, 2));
}

INLINE word word_fma(word a, word b, word c) { return word_add(c, wasm_i32x4_mul(a, b)); }

INLINE word word_overflow(word last) {
  word top = wasm_i64x2_shuffle(last, last, TOP_LIMB % 2, TOP_LIMB % 2);
  word scaled = word_scale(wasm_i32x4_shr(top, OVERFLOW_DROPPED_BITS), OVERFLOW_FACTOR);
  word half = wasm_i32x4_splat(1 << (OVERFLOW_SHIFT - 1));
  return wasm_i32x4_shr(word_add(scaled, half), OVERFLOW_SHIFT);
}

INLINE word word_drop_overflow(word last, word overflow) {
  word top_only = wasm_i64x2_make(-(TOP_LIMB % 2 == 0), -(TOP_LIMB % 2 == 1));
  return word_sub(last, word_scale(overflow, TOP_UNIT) & top_only);
}

INLINE word word_from_values(const int64_t *const lanes[FE_LANES], int index) {
  int i = 2 * index;
  return wasm_i32x4_make((int32_t)lanes[0][i], (int32_t)lanes[1][i],
                         i < TOP_LIMB ? (int32_t)lanes[0][i + 1] : 0,
                         i < TOP_LIMB ? (int32_t)lanes[1][i + 1] : 0);
}

INLINE int64_t limb_value(const word *words, int i, int lane) {
  return words[i / 2][2 * (i % 2) + lane];
}

// A limb of which the compiler knows anything makes it replace extmul by the slower i64x2.mul.
INLINE limb limb_concealed(limb a) {
  CONCEAL(a);
  return a;
}

INLINE limb limb_at(const word *words, int i) {
  return limb_concealed(wasm_v128_load64_zero((const int64_t *)words + i));
}
INLINE limb limb_of(int64_t value) { return limb_concealed(wasm_i32x4_splat((int32_t)value)); }
INLINE limb limb_add(limb a, limb b) { return limb_concealed(wasm_i32x4_add(a, b)); }
INLINE limb limb_twice(limb a) { return limb_add(a, a); }

INLINE column column_zero(void) { return wasm_i64x2_splat(0); }
INLINE column column_add(column a, column b) { return wasm_i64x2_add(a, b); }
// One lane of a, in both.
INLINE column column_spread(column a, int lane) {
  return lane ? wasm_i64x2_shuffle(a, a, 1, 1) : wasm_i64x2_shuffle(a, a, 0, 0);
}
INLINE column column_add_product(column sum, limb a, limb b) {
  sum = column_add(sum, wasm_i64x2_extmul_low_i32x4(a, b));
  PIN(sum);
  return sum;
}

INLINE column column_add_multiple(column sum, piece a, int64_t k) {
  uint64_t size = (uint64_t)(k < 0 ? -k : k);
  if (size == 0) return sum;
  if (size & (size - 1)) {
    limb narrow = limb_concealed(wasm_i32x4_shuffle(a, a, 0, 2, 0, 2));
    return column_add_product(sum, narrow, limb_of(k));
  }
  column shifted = wasm_i64x2_shl(a, (uint32_t)__builtin_ctzll(size));
  CONCEAL(shifted); // or the compiler gathers shifts into an i64x2.mul
  return k < 0 ? wasm_i64x2_sub(sum, shifted) : column_add(sum, shifted);
}

// x86 has no arithmetic shift of 64-bit lanes. So each total is raised by 2^63, which makes it
// unsigned and leaves this much extra in its carry.
#define CHAIN_BIAS ((uint64_t)1 << (63 - FE_LIMB_BITS))

INLINE chain chain_start(void) { return wasm_u64x2_splat(CHAIN_BIAS); }

INLINE piece chain_piece(chain *carry, column sum, bool balanced) {
  uint64_t offset = balanced ? LIMB_HALF : 0;
  sum = column_add(sum, wasm_u64x2_splat(((uint64_t)1 << 63) - CHAIN_BIAS + offset));
  PIN(sum); // or the compiler adds the carry first, and each product waits for it
  sum = column_add(sum, *carry);
  *carry = wasm_u64x2_shr(sum, FE_LIMB_BITS);
  PIN(*carry);
  return wasm_i64x2_sub(sum & wasm_i64x2_splat(LIMB_RADIX - 1), wasm_u64x2_splat(offset));
}

// The bias of the carry is a multiple of the radix, and so changes nothing here.
INLINE limb chain_quotient(chain carry, column sum) {
  const int spare = 32 - FE_LIMB_BITS; // shifting these bits out and back in extends the sign
  column total = column_add(sum, carry);
  limb low = wasm_i32x4_shuffle(total, total, 0, 2, 0, 2);
  limb raised = wasm_i32x4_mul(low, wasm_u32x4_splat((uint32_t)MONTGOMERY_FACTOR << spare));
  return limb_concealed(wasm_i32x4_shr(raised, spare));
}

INLINE piece chain_rest(chain carry) { return wasm_i64x2_sub(carry, chain_start()); }

INLINE word word_from_pieces(const piece pieces[FE_LIMBS], int index) {
  piece upper = 2 * index < TOP_LIMB ? pieces[2 * index + 1] : column_zero();
  return wasm_i32x4_shuffle(pieces[2 * index], upper, 0, 2, 4, 6);
}
