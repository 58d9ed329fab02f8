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
#include "field/prime.h"

// One ladder across both lanes.
typedef struct {
  fe x, z;    // (X2 | X3), (Z2 | Z3)
  fe factors; // (a24 | x1)
} paired_ladder;

// 3M + 2S, in three stages. The products of a stage do not wait for each other, so the processor
// overlaps them.
OUTLINE void paired_ladder_step(paired_ladder *s, mask crossed) {
  fe ac, bd, first, second, db, squares, products;
  fe_add(&ac, &s->x, &s->z);
  fe_sub(&bd, &s->x, &s->z);
  fe_pair(&first, &ac, 0, &bd, 0);
  fe_pair(&second, &ac, 1, &bd, 1);
  fe_select(&squares, crossed, &second, &first);
  fe_pair(&db, &bd, 1, &bd, 0);
  fe_sqr_hot(&squares, &squares);  // (A² | B²)
  fe_mul_hot(&products, &ac, &db); // (DA | CB)

  fe cb_da, added, bb, e, left, right, scaled;
  fe_pair(&cb_da, &products, 1, &products, 0);
  fe_add_scaled(&added, &cb_da, &products, 1, -1);
  fe_pair(&bb, &squares, 1, &squares, 1);
  fe_sub(&e, &squares, &bb); // (E | ·)
  fe_pair(&left, &e, 0, &squares, 0);
  fe_pair(&right, &s->factors, 0, &squares, 1);
  fe_mul_hot(&scaled, &left, &right); // (a24·E | X2)
  fe_sqr_hot(&added, &added);         // (X3 | (DA - CB)²)

  fe widened;
  fe_add(&widened, &squares, &scaled); // (A² + a24·E | ·)
  fe_pair(&left, &e, 0, &added, 1);
  fe_pair(&right, &widened, 0, &s->factors, 1);
  fe_pair(&s->x, &scaled, 1, &added, 0);
  fe_mul_hot(&s->z, &left, &right); // (Z2 | Z3)
}

// A ladder in each lane.
typedef struct {
  fe x1, x2, z2, x3, z3;
} lane_ladders;

// 5M + 4S and a product by a24, for two ladders.
OUTLINE void lane_ladders_step(lane_ladders *s, mask crossed) {
  fe a, b, c, d, aa, bb;
  fe_add(&a, &s->x2, &s->z2);
  fe_sub(&b, &s->x2, &s->z2);
  fe_add(&c, &s->x3, &s->z3);
  fe_sub(&d, &s->x3, &s->z3);
  fe_select(&aa, crossed, &c, &a);
  fe_select(&bb, crossed, &d, &b);
  fe_mul(&d, &d, &a);
  fe_mul(&c, &c, &b);
  fe_sqr(&aa, &aa);
  fe_sqr(&bb, &bb);

  fe_add(&a, &d, &c);
  fe_sub(&b, &d, &c);
  fe_sqr(&b, &b);
  fe_sqr(&s->x3, &a);

  fe e, widened;
  fe_sub(&e, &aa, &bb);
  fe_mul_small(&widened, &e, CURVE_A24);
  fe_add(&c, &widened, &aa);
  fe_mul(&s->x2, &aa, &bb);
  fe_mul(&s->z3, &b, &s->x1);
  fe_mul(&s->z2, &e, &c);
}
