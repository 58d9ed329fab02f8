// Whether j·G + k·P has the abscissa r, for a P that is given by its x and the parity of its y,
// with no square root to find that y. Everything here is public. The curve is y² = x³ + b.
//
// The idea is to carry y as an unknown, and to solve the claim for it.
//
// 1. Let g = x³ + b. For either root y of g, multiplying coordinates by y² and y³ maps the curve to
//    an isomorphic one, and (x, y) to (xg, g²), in which y no longer appears. Let (X, Y, Z) be k
//    times that image. Mapped back, it is k·(x, y) = (Xg, Yg·y, Zg).
//
// 2. Over one Z, write j·G as (U1, S) and k·(x, y) as (U2, T·y). None of U1, S, U2, T and Z depends
//    on y. Let H = U2 - U1 and Ur = r·Z². If Z and H are not zero, the chord through the two points
//    gives their sum, whose abscissa is r exactly if
//
//      (Ur + U1 + U2)·H² = (T·y - S)² = T²g - 2ST·y + S²
//
// 3. That is linear in y. If S and T are not zero either, its only solution is
//
//      y' = N/(2ST),  where N = S² + T²g - (Ur + U1 + U2)·H²
//
// The claim is accepted exactly if y'² = g and y' has the key's parity.
//
// - No false claim passes. If y'² = g, then (x, y') is on the curve, and the right parity makes
//   it P. Steps 1 and 2 then hold for y = y', and y' solves the equation, so the abscissa is r. For
//   an x that is not on the curve, g has no root, so the test fails whatever was computed.
// - No true claim fails. P's own y solves the equation, which has no other solution than y'.
//
// The ordinate of the sum follows from the same chord, with T·y = N/(2S):
//
//   ((T·y - S)(U1 - Ur)/H - S)/Z³ = ((N - 2S²)(U1 - Ur) - 2S²H)/(2SHZ³)
//
// Between them, the two denominators hold every factor that was assumed not to be zero: S, T, H and
// Z. A product that met equal points or the identity has Z = 0 too, and so has one with g = 0. If
// either denominator is zero, nothing is decided, and the caller must take the root after all.
#pragma once

#include "curve/weierstrass/codec.h"
#include "curve/weierstrass/combination_var.h"

_Static_assert(CURVE_A_IS_ZERO && !CURVE_IS_MAPPED, "the image must have the curve's own formulas");

typedef enum {
  MATCH_UNDECIDED,
  MATCH_NONE,   // the key is no point, or the sum has another abscissa
  MATCH_EVEN_Y, // the key is a point, the sum has the abscissa r, and its ordinate is even
  MATCH_ODD_Y,
} match;

// Step 1: product = (Xg, Yg, Zg), given x and g in both lanes.
INLINE void try_multiply_image_var(paired_point *product, const integer *k, const fe *x,
                                   const fe *g) {
  paired_affine image;
  cold_pair(&image, x, 0, g, 1);
  fe_mul(&image, &image, g);
  try_multiply_point_var(product, k, &image);
  fe_mul(&product->xy, &product->xy, g);
  fe_mul(&product->z, &product->z, g);
}

// Step 3: ordinates = (y' | the ordinate of the sum), from first = (U1, S, Z) and second =
// (U2, T, Z). Each named element has the same value in both lanes. Magnitudes are in brackets.
INLINE void solve_for_ordinates(fraction *ordinates, const paired_point *first,
                                const paired_point *second, const fe *g, const fe *r) {
  fe u1, s, u2, t, z, zz, ur, h, ss, n, term, factor;
  transpose(&u1, &s, &first->xy, &first->xy);
  transpose(&u2, &t, &second->xy, &second->xy);
  cold_pair(&z, &first->z, 1, &first->z, 1);
  fe_sqr(&zz, &z);
  fe_mul(&ur, r, &zz);
  cold_sub(&h, &u2, &u1); // [2]
  fe_sqr(&ss, &s);

  fe_sqr(&n, &t);
  fe_mul(&n, &n, g);
  cold_add(&n, &n, &ss); // S² + T²g [2]
  cold_add(&factor, &u1, &u2);
  cold_add(&factor, &factor, &ur); // [3]
  fe_sqr(&term, &h);
  fe_mul(&term, &term, &factor);
  cold_sub(&n, &n, &term); // N [3]

  cold_add(&ss, &ss, &ss);     // 2S² [2]
  cold_sub(&term, &n, &ss);    // [5]
  cold_sub(&factor, &u1, &ur); // [2]
  fe_mul(&term, &term, &factor);
  fe_mul(&factor, &ss, &h);
  cold_sub(&term, &term, &factor); // (N - 2S²)(U1 - Ur) - 2S²H [2]
  cold_pair(&ordinates->numerator, &n, 0, &term, 1);

  fe_mul(&term, &zz, &z);
  fe_mul(&term, &term, &h);
  cold_pair(&term, &t, 0, &term, 1); // (T | HZ³)
  cold_add(&factor, &s, &s);
  fe_mul(&ordinates->denominator, &term, &factor);
}

// The key is a compressed record, and r is FIELD_BYTES big-endian bytes.
OUTLINE match match_without_root_var(const uint8_t *r, const integer *j, const integer *k,
                                     const record *key, const generator_tables *tables) {
  integer values[2];
  if (!read_coordinate(&values[0], key->x) || !read_coordinate(&values[1], r)) return MATCH_NONE;
  fe x, abscissa, g;
  fe_from_integers(&x, values);
  transpose(&x, &abscissa, &x, &x);
  curve_equation(&g, &x); // [2]

  paired_point first, second;
  try_multiply_generator_var(&first, j, tables);
  try_multiply_image_var(&second, k, &x, &g);
  share_z(&first, &second);
  fraction ordinates;
  solve_for_ordinates(&ordinates, &first, &second, &g, &abscissa);
  mask zero[2];
  fe_zero_lanes(zero, &ordinates.denominator);
  if (zero[0] || zero[1]) return MATCH_UNDECIDED;
  divide_all(&ordinates, 1);

  fe gap;
  fe_sqr(&gap, &ordinates.numerator);
  cold_sub(&gap, &gap, &g); // (y'² - g | ·)
  fe_zero_lanes(zero, &gap);
  fe_to_integers(values, &ordinates.numerator);
  if (!zero[0] || integer_is_odd(&values[0]) != mask_if_odd(key->tag)) return MATCH_NONE;
  return integer_is_odd(&values[1]) ? MATCH_ODD_Y : MATCH_EVEN_Y;
}
