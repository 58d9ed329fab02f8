// Fp2 = Fp(i) with i² = -1, over a prime field in Montgomery form with two lanes: (real |
// imaginary).
//
// Magnitude. Sums carry as they go, so every element has limbs of magnitude 1. That leaves a column
// room for two products, each with one factor of magnitude 2, and for a dense REDUCER.
// scripts/kinds/sidh/field.ts checks it for each layout.
//
// Size. An element has size s if both parts lie within s·p of zero. Sizes add under sums and
// differences, and may reach 8. A product has size 1/2 + size(a)·size(b)/18, as R >= 36p: so it has
// size 1 if size(a)·size(b) <= 9, which every formula keeps to.
//
// Everything runs in constant time, and results may alias operands. The counting builds hear
// operations in Fp2; those in Fp only as the inner work of an inversion.
#pragma once

#include "field/prime.h"
#include "field/prime/rows.h"

typedef fe fp2;

#define FP2_BYTES (2 * FIELD_BYTES)

// A constant of Fp from constants.h.
OUTLINE void fp2_load(fp2 *r, const int64_t limbs[FE_LIMBS]) {
  const int64_t *const lanes[] = {limbs, FE_ZERO};
  for (int i = 0; i < FE_WORDS; i++) r->word[i] = word_from_values(lanes, i);
}

OUTLINE void fp2_copy(fp2 *r, const fp2 *a) { fe_copy(r, a); }

OUTLINE void fp2_swap(fp2 *a, fp2 *b, mask choice) { fe_swap(a, b, choice); }

OUTLINE void fp2_add(fp2 *r, const fp2 *a, const fp2 *b) {
  fe sum;
  fe_add(&sum, a, b);
  fe_carry(r, &sum);
}

OUTLINE void fp2_sub(fp2 *r, const fp2 *a, const fp2 *b) {
  fe difference;
  fe_sub(&difference, a, b);
  fe_carry(r, &difference);
}

#define LOWER_LIMBS ((FE_LIMBS + 1) / 2)

// wide = (k | k) for k = (a + b)·c, where x = (a | b) and y = (c | ·). It takes half as long as a
// product: lane 0 multiplies c by the lower limbs of a + b, and lane 1 by the upper ones. Then both
// lanes take the pieces of both, each at its weight. On these back ends a limb is laid out as the
// start of a word, so that word_pair and word_add serve for limbs too.
INLINE void shared_product(piece wide[WIDE_PIECES], const fp2 *x, const fp2 *y) {
  limb halves[LOWER_LIMBS], c[FE_LIMBS];
  UNROLLED_FOR (int i = 0; i < LOWER_LIMBS; i++) {
    limb lower = limb_at(x->word, i);
    limb upper = i + LOWER_LIMBS < FE_LIMBS ? limb_at(x->word, i + LOWER_LIMBS) : limb_of(0);
    halves[i] = word_add(word_pair(lower, 0, upper, 0), word_pair(lower, 1, upper, 1));
  }
  load_factor(c, y);
  UNROLLED_FOR (int i = 0; i < FE_LIMBS; i++) c[i] = word_pair(c[i], 0, c[i], 0);

  piece parts[LOWER_LIMBS + FE_LIMBS];
  clear_pieces(parts, LOWER_LIMBS + FE_LIMBS);
  add_passes(parts, halves, LOWER_LIMBS, c);
  UNROLLED_FOR (int k = 0; k < LOWER_LIMBS; k++) wide[k] = piece_spread(parts[k], 0);
  UNROLLED_FOR (int k = LOWER_LIMBS; k < WIDE_PIECES; k++) {
    wide[k] = piece_spread(parts[k - LOWER_LIMBS], 1);
    if (k < LOWER_LIMBS + FE_LIMBS) wide[k] = piece_add(wide[k], piece_spread(parts[k], 0));
  }
}

// (a + bi)(c + di) = (k | k) + (b | a)·(-d - c | d - c), with k = (a + b)·c. These are three
// products in Fp, which leave no lane idle and share one reduction.
OUTLINE void fp2_mul_unhooked(fp2 *r, const fp2 *x, const fp2 *y) {
  piece wide[WIDE_PIECES];
  shared_product(wide, x, y);

  fe crossed, c, d, sums;
  fe_pair(&crossed, x, 1, x, 0);
  fe_pair(&c, y, 0, y, 0);
  fe_pair(&d, y, 1, y, 1);
  fe_scale_lanes(&sums, &d, -1, 1);
  fe_sub(&sums, &sums, &c);
  limb left[FE_LIMBS], right[FE_LIMBS];
  load_factor(left, &crossed);
  load_factor(right, &sums);
  add_passes(wide, left, FE_LIMBS, right);
  reduce_wide(r, wide);
}

INLINE void fp2_mul(fp2 *r, const fp2 *x, const fp2 *y) {
  HOOK(OP_MUL);
  fp2_mul_unhooked(r, x, y);
}

// A product by a coefficient of the curve, which costs the same as any other but is counted apart.
INLINE void fp2_mul_constant(fp2 *r, const fp2 *x, const fp2 *constant) {
  HOOK(OP_MUL_CONSTANT);
  fp2_mul_unhooked(r, x, constant);
}

// (a + bi)² = (a + b | 2b)·(a - b | a)
OUTLINE void fp2_sqr(fp2 *r, const fp2 *x) {
  HOOK(OP_SQR);
  fe left, right, imaginary;
  fe_pair(&imaginary, x, 1, x, 1);
  fe_add(&left, x, &imaginary);
  fe_pair(&right, x, 0, x, 0);
  fe_scale_lanes(&imaginary, &imaginary, 1, 0);
  fe_sub(&right, &right, &imaginary);
  expand_mul(r, &left, &right, false); // in place, which spares a copy of both factors
}

// Inverts an element of Fp that fills both lanes.
typedef void fp_inversion(fe *r, const fe *a);

// 1/(a + bi) = (a - bi)/(a² + b²), for x of size at most 3. Zero gives zero.
INLINE void fp2_invert(fp2 *r, const fp2 *x, fp_inversion *invert) {
  HOOK(OP_INVERT);
  fe crossed, norm, conjugate;
  fe_pair(&crossed, x, 1, x, 0);
  fe_mul_add(&norm, x, x, &crossed, &crossed);
  invert(&norm, &norm);
  fe_scale_lanes(&conjugate, x, 1, -1);
  fe_mul_unhooked(r, &conjugate, &norm);
  HOOK(OP_END);
}

OUTLINE mask fp2_is_zero(const fp2 *x) {
  mask zero[2];
  fe_zero_lanes(zero, x);
  return zero[0] & zero[1];
}

// Reads the real part, then the imaginary one, each little-endian. Tells whether both are below p;
// a part that is not is read as zero.
OUTLINE mask fp2_from_bytes(fp2 *r, const uint8_t bytes[FP2_BYTES]) {
  integer parts[2];
  mask valid = -1;
  for (int part = 0; part < 2; part++) {
    uint8_t big_endian[FIELD_BYTES];
    for (int i = 0; i < FIELD_BYTES; i++) big_endian[FIELD_BYTES - 1 - i] = *bytes++;
    integer_from_bytes(&parts[part], big_endian, FIELD_BYTES);
    mask reduced = integer_is_less(&parts[part], &MODULUS);
    integer_add_multiple(&parts[part], ~reduced, &parts[part]);
    valid &= reduced;
  }
  fe_from_integers(r, parts);
  return valid;
}

OUTLINE void fp2_to_bytes(uint8_t bytes[FP2_BYTES], const fp2 *x) {
  integer parts[2];
  fe_to_integers(parts, x);
  for (int part = 0; part < 2; part++, bytes += FIELD_BYTES) {
    integer_to_bytes(bytes, FIELD_BYTES, &parts[part]);
    reverse_bytes(bytes, FIELD_BYTES);
  }
}
