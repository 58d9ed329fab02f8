// Eight coefficients modulo q = 3329, as signed 16-bit integers in one vector, and all that is ever
// done to them. Nothing here branches, divides or looks up memory by value, so all may be secret.
//
// A coefficient is any representative of its residue. Nothing checks for overflow at run time: the
// bounds suite runs the callers over check/bounded/lattice/octet.h, where each coefficient is an
// interval.
#pragma once

#include <wasm_simd128.h>

#include "base/compiler.h"
#include "lattice/modulus.h"

typedef v128_t octet;

// Four 32-bit sums of products, one for each pair of neighbouring coefficients.
typedef v128_t pair_sums;

// Concealed, so that it is made once and kept in a register. Otherwise the compiler repeats a
// constant at each use, and engines rebuild it there from two 64-bit halves.
INLINE v128_t held(v128_t constant) {
  CONCEAL(constant);
  return constant;
}
#define EACH_16(value) held(wasm_i16x8_splat(value))

INLINE octet octet_add(octet a, octet b) { return wasm_i16x8_add(a, b); }
INLINE octet octet_sub(octet a, octet b) { return wasm_i16x8_sub(a, b); }

// a·z, by Barrett's method. The products wrap, but their difference is small: it is
// at most q/2 + |a|·q/2^16 in size, which is below q.
INLINE octet octet_scale(octet a, factor z) {
  v128_t quotient = wasm_i16x8_q15mulr_sat(a, z.quotient);
  return wasm_i16x8_sub(wasm_i16x8_mul(a, z.value), wasm_i16x8_mul(quotient, EACH_16(Q)));
}

// The same as scaling by 1.
INLINE octet octet_reduce(octet a) {
  v128_t quotient = wasm_i16x8_q15mulr_sat(a, EACH_16(QUOTIENT_OF(1)));
  return wasm_i16x8_sub(a, wasm_i16x8_mul(quotient, EACH_16(Q)));
}

// The representative in [0, q), of any input. As unsigned numbers, negative ones are the largest.
INLINE octet octet_canonical(octet a) {
  octet small = octet_reduce(a);
  return wasm_u16x8_min(small, wasm_i16x8_add(small, EACH_16(Q)));
}

// Moves whole pairs: (a0 a1 a2 a3), (b0 b1 b2 b3) become (a0 b0 a1 b1), (a2 b2 a3 b3).
INLINE void octet_zip(octet *a, octet *b) {
  octet low = wasm_i32x4_shuffle(*a, *b, 0, 4, 1, 5);
  *b = wasm_i32x4_shuffle(*a, *b, 2, 6, 3, 7);
  *a = low;
}

// Undoes octet_zip.
INLINE void octet_unzip(octet *a, octet *b) {
  octet even = wasm_i32x4_shuffle(*a, *b, 0, 2, 4, 6);
  *b = wasm_i32x4_shuffle(*a, *b, 1, 3, 5, 7);
  *a = even;
}

// Exchanges the two coefficients of each pair.
INLINE octet octet_swap_in_pairs(octet a) {
  return wasm_i16x8_shuffle(a, a, 1, 0, 3, 2, 5, 4, 7, 6);
}

// Each pair's first coefficient from a and its second from b, negated in pairs 1 and 3.
INLINE octet octet_merge_alternating(octet a, octet b) {
  octet signed_b = wasm_i16x8_mul(b, held(wasm_i16x8_const(0, 1, 0, -1, 0, 1, 0, -1)));
  return wasm_i16x8_shuffle(a, signed_b, 0, 9, 2, 11, 4, 13, 6, 15);
}

// a0·b0 + a1·b1 for each pair.
INLINE pair_sums sums_of_products(octet a, octet b) { return wasm_i32x4_dot_i16x8(a, b); }
INLINE pair_sums sums_add(pair_sums a, pair_sums b) { return wasm_i32x4_add(a, b); }

// Takes from each sum the multiple of q that clears its low 16 bits.
INLINE v128_t clear_low_halves(pair_sums sums) {
  v128_t multiple = wasm_i16x8_mul(sums, EACH_16(Q_INVERSE));
  return wasm_i32x4_sub(sums, wasm_i32x4_dot_i16x8(multiple, held(wasm_i32x4_splat(Q))));
}

// The pairs (first / 2^16, second / 2^16), by Montgomery's method: at most |sum|/2^16 + q/2 in
// size.
INLINE octet octet_from_sums(pair_sums first, pair_sums second) {
  return wasm_u32x4_shr(clear_low_halves(first), 16) | clear_low_halves(second);
}

// Compress of FIPS 203 (4.7), round(a·2^bits / q) mod 2^bits, for any input and bits <= 11. A
// product estimates the quotient to within one, and the remainder, which fits 16 bits, corrects it.
INLINE octet octet_compress(octet a, int bits) {
  v128_t quotient = wasm_i16x8_q15mulr_sat(a, EACH_16(QUOTIENT_OF(1 << bits)));
  v128_t remainder = wasm_i16x8_sub(wasm_i16x8_shl(a, bits), wasm_i16x8_mul(quotient, EACH_16(Q)));
  quotient = wasm_i16x8_sub(quotient, wasm_i16x8_gt(remainder, EACH_16(Q / 2)));
  quotient = wasm_i16x8_add(quotient, wasm_i16x8_gt(EACH_16(-(Q / 2)), remainder));
  return quotient & EACH_16((1 << bits) - 1);
}

// Decompress of FIPS 203 (4.8), round(a·q / 2^bits), for a in [0, 2^bits).
INLINE octet octet_decompress(octet a, int bits) {
  return wasm_i16x8_q15mulr_sat(wasm_i16x8_shl(a, 15 - bits), EACH_16(Q));
}

// The centred binomial of FIPS 203, Algorithm 8: of each coefficient's 2·eta bits, the number set
// in the low half less the number set in the high half.
INLINE octet octet_binomial(octet bits, int eta) {
  v128_t high_half_flipped = bits ^ EACH_16(((1 << eta) - 1) << eta);
  return wasm_i16x8_sub(wasm_i8x16_popcnt(high_half_flipped), EACH_16(eta));
}

// Writes coefficients in [0, 2^bits) as exactly `bits` bytes, low bits first; bits <= 12.
INLINE void octet_pack(uint8_t *out, octet a, int bits) {
  v128_t twos = wasm_i32x4_dot_i16x8(a, held(wasm_i32x4_splat(1 | 1 << (16 + bits))));
  v128_t fours = wasm_v128_bitselect(twos, wasm_u64x2_shr(twos, 32 - 2 * bits),
                                     held(wasm_i64x2_splat((1 << 2 * bits) - 1)));
  uint64_t first = wasm_u64x2_extract_lane(fours, 0), second = wasm_u64x2_extract_lane(fours, 1);
  uint64_t low = first | second << 4 * bits, high = second >> (64 - 4 * bits);
  __builtin_memcpy(out, &low, bits < 8 ? bits : 8);
  if (bits > 8) __builtin_memcpy(out + 8, &high, bits - 8);
}

// Exactly `count` bytes, of at most 16: the first eight at the bottom of a vector, and any others
// at its top.
INLINE v128_t load_exactly(const uint8_t *in, int count) {
  if (count > 8) return wasm_v128_load64_lane(in + count - 8, wasm_v128_load64_zero(in), 1);
  if (count == 4) return wasm_v128_load32_zero(in);
  uint64_t bytes = 0;
  __builtin_memcpy(&bytes, in, count);
  return wasm_u64x2_splat(bytes);
}

// For each packed coefficient, two bytes: the `skip`-th that it touches, and the next.
INLINE v128_t bytes_of_each(v128_t packed, int bits, int skip) {
  __u8x16 places;
  UNROLLED_FOR (int i = 0; i < 16; i++) {
    int byte = i / 2 * bits / 8 + skip + i % 2;
    places[i] = (uint8_t)(byte < 8 ? byte : byte + 16 - bits);
  }
  return wasm_i8x16_swizzle(packed, held((v128_t)places));
}

// For each packed coefficient, the power of two that moves its lowest bit to bit `to` of its byte.
INLINE v128_t shifts_of_each(int bits, int to) {
  __u16x8 powers;
  UNROLLED_FOR (int i = 0; i < 8; i++) powers[i] = (uint16_t)(1 << (to - i * bits % 8));
  return held((v128_t)powers);
}

// Undoes octet_pack, and reads no further. Lanes cannot shift by different amounts, so they
// multiply.
INLINE octet octet_unpack(const uint8_t *in, int bits) {
  v128_t packed = load_exactly(in, bits), first_two = bytes_of_each(packed, bits, 0);
  if (bits != 11)
    return wasm_u16x8_shr(wasm_i16x8_mul(first_two, shifts_of_each(bits, 16 - bits)), 16 - bits);
  // Of the widths in use, this alone has coefficients that touch three bytes.
  v128_t shifts = shifts_of_each(bits, 8);
  v128_t low = wasm_u16x8_shr(wasm_i16x8_mul(first_two, shifts), 8);
  return (low | wasm_i16x8_mul(bytes_of_each(packed, bits, 1), shifts)) & EACH_16((1 << bits) - 1);
}

// Bit i is set if coefficient i, which must not be negative, is below q. This narrows first since,
// in V8, the 16-bit bitmask waits for a scratch register, which chains a loop's turns together.
INLINE unsigned octet_below_q(octet a) {
  v128_t below = wasm_i16x8_gt(EACH_16(Q), a);
  return wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(below, EACH_16(0)));
}
