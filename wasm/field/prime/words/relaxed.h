// What the two back ends for relaxed SIMD share, fused.h and fused_integer.h. A word is one limb of
// two elements, and a factor of a product is an integer held in a double.
//
// Every double is an integer, so none is subnormal, and every operation on them is exact, apart
// from the roundings that are marked. On hardware that does not fuse the results are wrong: see
// fe_fuses.
#pragma once

#include <wasm_simd128.h>

#define FE_LANES 2
#define FE_WORDS FE_LIMBS

typedef v128_t word;     // f64x2 or i64x2
typedef v128_t selector; // i64x2
typedef v128_t limb;     // f64x2

// Doubles within 2^51·radix of this one are spaced one radix apart, so adding it rounds a number
// to a multiple of the radix.
#define ROUNDER (0x3p51 * (double)LIMB_RADIX)

// Likewise for whole numbers: the low bits of (x + UNIT_ROUNDER) are x, for |x| < 2^51.
#define UNIT_ROUNDER 0x3p51

INLINE v128_t doubles_of(double value) { return wasm_f64x2_splat(value); }

INLINE limb limb_of(int64_t value) { return doubles_of((double)value); }
INLINE limb limb_twice(limb a) { return wasm_f64x2_add(a, a); }

// (lane i of a | lane j of b)
INLINE word word_pair(word a, int i, word b, int j) {
  if (i == 0) return j ? wasm_i64x2_shuffle(a, b, 0, 3) : wasm_i64x2_shuffle(a, b, 0, 2);
  return j ? wasm_i64x2_shuffle(a, b, 1, 3) : wasm_i64x2_shuffle(a, b, 1, 2);
}

INLINE selector selector_of(mask choice) { return wasm_i32x4_splat(choice); }
INLINE selector selector_of_lanes(mask first, mask second) {
  return wasm_i32x4_make(first, first, second, second);
}
INLINE word word_select(selector choice, word a, word b) {
  return wasm_v128_bitselect(a, b, choice);
}

// Whether multiply-add rounds once, with either sign. (2^27 + 1)² has a last bit that a separate
// product loses.
INLINE bool fe_fuses(void) {
  const double upper_bits = 0x1p54 + 0x1p28;
  v128_t factor = doubles_of(0x1p27 + 1);
  CONCEAL(factor);
  v128_t last_bit = wasm_f64x2_relaxed_madd(factor, factor, doubles_of(-upper_bits));
  v128_t negated = wasm_f64x2_relaxed_nmadd(factor, factor, doubles_of(upper_bits));
  return wasm_i64x2_all_true(wasm_f64x2_eq(last_bit, doubles_of(1)) &
                             wasm_f64x2_eq(negated, doubles_of(-1)));
}
