// The ladder step of RFC 7748 on v² = u³ + Au² + u, with u = X/Z and CURVE_A24 = (A - 2)/4. The
// points are (X2 : Z2) and (X3 : Z3), whose difference has u = x1.
//
//   A = X2 + Z2,  B = X2 - Z2,  C = X3 + Z3,  D = X3 - Z3,  E = A² - B²
//   double:  (A²·B² : E(A² + a24·E))
//   sum:     ((DA + CB)² : x1(DA - CB)²)
//
// The sum is the same whichever point comes first, so in place of a swap a step only chooses which
// point to double: the second one if `crossed`. The double comes out first. All magnitudes are 1
// between steps and at most 2 within them.
#pragma once

#include "curve/montgomery/parameters.h"
#include "field/prime/factor.h"

// a + b and a - b, as factors.
INLINE void sum_and_difference(fe_factor *sum, fe_factor *difference, const fe *a, const fe *b) {
  fe t;
  fe_add(&t, a, b);
  fe_prepare(sum, &t);
  fe_sub(&t, a, b);
  fe_prepare(difference, &t);
}

// One ladder across both lanes.
typedef struct {
  fe x, z;             // (X2 | X3), (Z2 | Z3)
  fe_factor constants; // (a24 | x1)
} paired_ladder;

// 3M + 2S, in three stages. The products of a stage do not wait for each other, so the processor
// overlaps them.
OUTLINE void paired_ladder_step(paired_ladder *s, mask crossed) {
  fe_factor ac, bd, first, second, chosen, db;
  fe squares, products;
  sum_and_difference(&ac, &bd, &s->x, &s->z);
  factor_pair(&first, &ac, 0, &bd, 0);
  factor_pair(&second, &ac, 1, &bd, 1);
  factor_select(&chosen, crossed, &second, &first);
  factor_pair(&db, &bd, 1, &bd, 0);
  factor_sqr_hot(&squares, &chosen);   // (A² | B²)
  factor_mul_hot(&products, &ac, &db); // (DA | CB)

  fe_factor aa_bb, e, left, right;
  fe scaled, cb_da, added;
  fe_prepare(&aa_bb, &squares);
  factor_pair(&right, &aa_bb, 1, &aa_bb, 1);
  factor_sub(&e, &aa_bb, &right); // (E | ·)
  factor_pair(&left, &e, 0, &aa_bb, 0);
  factor_pair(&right, &s->constants, 0, &aa_bb, 1);
  factor_mul_hot(&scaled, &left, &right); // (a24·E | X2)
  fe_pair(&cb_da, &products, 1, &products, 0);
  fe_add_scaled(&added, &cb_da, &products, 1, -1);
  fe_prepare(&left, &added);
  factor_sqr_hot(&added, &left); // (X3 | (DA - CB)²)

  fe widened;
  fe_add(&widened, &squares, &scaled);
  fe_pair(&widened, &widened, 0, &added, 1); // (A² + a24·E | (DA - CB)²)
  fe_prepare(&right, &widened);
  factor_pair(&left, &e, 0, &s->constants, 1);
  fe_pair(&s->x, &scaled, 1, &added, 0);
  factor_mul_hot(&s->z, &left, &right); // (Z2 | Z3)
}

// A ladder in each lane.
typedef struct {
  fe x2, z2, x3, z3;
  fe_factor x1;
} lane_ladders;

// 5M + 4S and a product by a24, for two ladders.
OUTLINE void lane_ladders_step(lane_ladders *s, mask crossed) {
  fe_factor a, b, c, d, chosen_a, chosen_b;
  fe da, cb, aa, bb;
  sum_and_difference(&a, &b, &s->x2, &s->z2);
  sum_and_difference(&c, &d, &s->x3, &s->z3);
  factor_select(&chosen_a, crossed, &c, &a);
  factor_select(&chosen_b, crossed, &d, &b);
  factor_mul(&da, &d, &a);
  factor_mul(&cb, &c, &b);
  factor_sqr(&aa, &chosen_a);
  factor_sqr(&bb, &chosen_b);

  fe_factor sum, difference;
  fe square;
  sum_and_difference(&sum, &difference, &da, &cb);
  factor_sqr(&square, &difference);
  factor_sqr(&s->x3, &sum);

  fe_factor left, right, e, widened, squared;
  fe t;
  fe_prepare(&left, &aa);
  fe_prepare(&right, &bb);
  factor_sub(&e, &left, &right);
  factor_mul_small(&t, &e, CURVE_A24);
  fe_add(&t, &t, &aa);
  fe_prepare(&widened, &t);
  fe_prepare(&squared, &square);
  factor_mul(&s->x2, &left, &right);
  factor_mul(&s->z3, &squared, &s->x1);
  factor_mul(&s->z2, &e, &widened);
}
