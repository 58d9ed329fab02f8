// Jacobian points of y² = x³ + ax + b, for one multiplication spread over both lanes: each call
// of fe_mul or fe_sqr does two independent products of the same formula. Costs count those calls.
// Comments give (lane 0 | lane 1), a dot for a lane of no interest, and magnitudes in brackets.
#pragma once

#include "curve/weierstrass/cold.h"
#include "curve/weierstrass/parameters.h"

// (x | y) of a point other than the identity, of magnitude 1.
typedef fe paired_affine;

// The point (X/Z², Y/Z³), or the identity if Z = 0.
typedef struct {
  fe xy; // (X | Y) [3]
  fe z;  // (· | Z) [1]
} paired_point;

// Left as it is, an (X | Y) of magnitude 3 leads to products of two sums of magnitude 4. In a field
// whose budget is below 16, this brings it back to 1. The cheaper fe_carry leaves the top limb as
// it is, which will do only in Montgomery form, where every product has a small top limb.
INLINE void limit_magnitude(fe *xy) {
  if (FE_PRODUCT_BUDGET >= 16) return;
  if (FE_MONTGOMERY)
    fe_carry(xy, xy);
  else
    fe_shrink(xy, xy);
}

OUTLINE void paired_from_affine(paired_point *r, const paired_affine *a) {
  cold_copy(&r->xy, a);
  cold_load(&r->z, FE_ONE);
}

OUTLINE void paired_select(paired_point *r, mask choice, const paired_point *a,
                           const paired_point *b) {
  fe_select(&r->xy, choice, &a->xy, &b->xy);
  fe_select(&r->z, choice, &a->z, &b->z);
}

// r = (u² | u³), from lane 1 of u. 1M + 1S.
OUTLINE void scale_factors(fe *r, const fe *u) {
  fe square, cube;
  fe_sqr(&square, u);
  fe_mul(&cube, &square, u);
  fe_pair(r, &square, 1, &cube, 1);
}

// r = (x·u² | y·u³), from lane 1 of u: the same point, if its Z is multiplied by u too. 2M + 1S.
OUTLINE void paired_rescale(fe *r, const fe *xy, const fe *u) {
  fe factors;
  scale_factors(&factors, u);
  fe_mul(r, xy, &factors);
}

// The identity gives (0 | 0).
OUTLINE void paired_to_affine(paired_affine *r, const paired_point *p) {
  fe inverse;
  cold_pair(&inverse, &p->z, 1, &p->z, 1);
  fe_invert_first_lane(&inverse, &inverse);
  paired_rescale(r, &p->xy, &inverse);
}

// The first half of a doubling: terms = (X² + aZ⁴/3 | 4XY²) and squares = (· | Y²), all [1].
INLINE void tangent_terms(fe *terms, fe *squares, const paired_point *p) {
  fe left, right, t;
  fe_pair(&left, &p->xy, 0, &p->xy, 0); // (X | X)
#if CURVE_A_IS_ZERO
  fe_sqr_hot(squares, &p->xy);   // (X² | Y²)
  fe_scale(&right, squares, 4);  // [4]
  fe_mul_hot(&t, &left, &right); // (· | 4XY²)
  fe_pair(terms, squares, 0, &t, 1);
#else
  fe_pair(&t, &p->z, 1, &p->xy, 1);
  fe_sqr_hot(squares, &t); // (Z² | Y²)
  // For a = -3 the first term is (X - Z²)(X + Z²).
  fe_add_scaled(&left, &left, squares, -CURVE_A_IS_MINUS_3, 0); // [4 | 3]
  fe_pair(&t, &p->xy, 0, squares, 1);
  fe_add_scaled(&right, &t, squares, CURVE_A_IS_MINUS_3, 3); // [4 | 4]
  fe_mul_hot(terms, &left, &right);
#if !CURVE_A_IS_MINUS_3
  fe_load(&t, CURVE_A_THIRD);
  fe_scale_lanes(&t, &t, 1, 0);
  fe_sqr(&right, squares);
  fe_mul(&t, &t, &right); // (aZ⁴/3 | 0)
  fe_add(terms, terms, &t);
  fe_shrink(terms, terms);
#endif
#endif
}

// The second half of a doubling, from terms = (B/3 | A) and squares = (· | Y²). 1M + 1S.
INLINE void finish_doubling(paired_point *p, const fe *terms, const fe *squares) {
  fe second, left, right, t;
  fe_pair(&t, terms, 0, squares, 1);
  fe_scale_lanes(&second, &t, 3, 2); // (B | 2Y²) [3 | 2]
  fe_sqr_hot(&second, &second);      // (B² | 4Y⁴)

  fe_pair(&t, terms, 0, &p->xy, 1);
  fe_scale_lanes(&left, &t, 3, 2); // (B | 2Y) [3 | 6]
  fe_pair(&t, terms, 1, &p->z, 1);
  fe_scale_lanes(&t, &t, 3, 1);
  fe_add_scaled(&right, &t, &second, -1, 0); // (3A - B² | Z) = (A - X3 | Z) [4 | 1]
  fe_mul_hot(&p->z, &left, &right);          // (B(A - X3) | Z3)

  fe sum, halves;
  fe_pair(&sum, &second, 0, &p->z, 0);
  fe_pair(&halves, terms, 1, &second, 1);     // (A | 4Y⁴)
  fe_add_scaled(&sum, &sum, &halves, -2, -2); // (X3 | Y3) [3]
  limit_magnitude(&sum);
  fe_copy(&p->xy, &sum);
}

// Doubles p so many times, rightly for every point. Each costs 2M + 2S for a = 0 or -3.
//
//   B = 3X² + aZ⁴,  A = 4XY²
//   X3 = B² - 2A,  Y3 = B(A - X3) - 8Y⁴,  Z3 = 2YZ
//
// Each of the four waits for the last. Keeping Z² beside Z would let two overlap, at 3M + 1S, but
// that gains P-256 only 3%.
OUTLINE void paired_double_times(paired_point *p, int times) {
  for (int i = 0; i < times; i++) {
    fe terms, squares;
    tangent_terms(&terms, &squares, p);
    finish_doubling(p, &terms, &squares);
  }
}

INLINE void paired_double(paired_point *p) { paired_double_times(p, 1); }

// Meloni's addition of two points that share their Z, given the first and the (H | R) by which
// the second exceeds it. The Z of the sum is Z·H. Afterwards `first`, unless it is `sum`, is the
// same point over that Z, and `gap` is (H² | H³) [1 | 2]. Wrong if the points are equal. 2M + 1S.
//
//   V = X1·H²,  W = X2·H²
//   X3 = R² - V - W,  Y3 = R(V - X3) - Y1(W - V)
OUTLINE void co_z_add(fe *sum, fe *first, const fe *second, fe *gap) {
  fe squares, vw, left, right;
  fe_sqr_hot(&squares, gap); // (H² | R²)
  fe_pair(&left, first, 0, second, 0);
  fe_pair(&right, &squares, 0, &squares, 0);
  fe_mul_hot(&vw, &left, &right); // (V | W)

  fe wv, x3, t;
  fe_pair(&wv, &vw, 1, &vw, 0);
  fe_sub(&x3, &squares, &vw);
  fe_sub(&x3, &x3, &wv); // (· | X3) [3]
  fe_pair(&t, &x3, 1, &vw, 0);
  fe_sub(&right, &vw, &t); // (V - X3 | W - V) [4 | 2]
  fe_pair(&left, gap, 1, first, 1);
  fe_pair(gap, &squares, 0, &right, 1);
  fe_mul_hot(&right, &left, &right); // (R(V - X3) | Y1·H³)

  fe result;
  fe_pair(&result, &x3, 1, &right, 0);
  fe_add_scaled(&result, &result, &right, 0, -1); // (X3 | Y3) [3 | 2]
  limit_magnitude(&result);
  fe_pair(first, &vw, 0, &right, 1);
  fe_copy(sum, &result);
}

// paired_add, which also gives the (H² | H³) of co_z_add.
OUTLINE void paired_add_leaving_gap(paired_point *p, const paired_affine *q, fe *gap) {
  fe left, right, first, second;
  fe_sqr(&first, &p->z); // (· | Z²)
  fe_pair(&left, q, 0, &p->z, 1);
  fe_pair(&right, &first, 1, &first, 1);
  fe_mul(&first, &left, &right); // (xZ² | Z³)

  fe h;
  fe_add_scaled(&h, &first, &p->xy, -1, 0); // (H | Z³) [4 | 1]
  fe_pair(&left, &p->z, 1, q, 1);
  fe_mul(&second, &left, &h); // (ZH | yZ³)
  fe_pair(&p->z, &second, 0, &second, 0);

  fe raised;
  fe_pair(&raised, &first, 0, &second, 1); // q over the Z of p
  fe_sub(gap, &raised, &p->xy);            // [4]
  co_z_add(&p->xy, &p->xy, &raised, gap);
}

// p += q. Wrong if p is q or the identity: both give Z = 0, as p = -q rightly does. 4M + 2S.
INLINE void paired_add(paired_point *p, const paired_affine *q) {
  fe gap;
  paired_add_leaving_gap(p, q, &gap);
}

// p += q, right for every p, given twice = 2q to take if p is q.
OUTLINE void paired_add_or_take(paired_point *p, const paired_affine *q,
                                const paired_point *twice) {
  mask before[2], after[2];
  fe_zero_lanes(before, &p->z);
  paired_add(p, q);
  // With Z = 0, X is the square of the gap between the two y.
  fe xz;
  cold_pair(&xz, &p->xy, 0, &p->z, 1);
  fe_zero_lanes(after, &xz);

  paired_point other;
  paired_from_affine(&other, q);
  paired_select(p, before[1], &other, p);
  paired_select(p, ~before[1] & after[0] & after[1], twice, p);
}

// p += q, right for every p.
OUTLINE void paired_add_complete(paired_point *p, const paired_affine *q) {
  paired_point twice;
  paired_from_affine(&twice, q);
  paired_double(&twice);
  paired_add_or_take(p, q, &twice);
}
