// Extended coordinates on a twisted Edwards curve: (x, y) = (X/Z, Y/Z) and T = XY/Z. Hisil, Wong,
// Carter and Dawson, "Twisted Edwards curves revisited" (2008).
#pragma once

#include "lab/point/edwards_curve.h"
#include "lab/point/normalize.h"

_Static_assert(A_VALUE == 1 || A_VALUE == -1, "these formulas take a as a sign");

// r = u + sign·v
INLINE void add_signed(fe *r, const fe *u, int sign, const fe *v) {
  if (sign > 0)
    fe_add(r, u, v);
  else
    fe_sub(r, u, v);
}

// r = (E/G, H/F). 4M.
OUTLINE void extended_complete(point *r, const fe *E, const fe *F, const fe *G, const fe *H) {
  fe_mul(&r->x, E, F);
  fe_mul(&r->y, G, H);
  fe_mul(&r->z, F, G);
  fe_mul(&r->t, E, H);
}

// E = 2XY, G = Y² + aX², H = Y² - aX², F = 2Z² - G. 4M + 4S.
OUTLINE void extended_double(point *r, const point *p) {
  fe xx, yy, E, F, G, H;
  edwards_squares(&xx, &yy, &E, p);   // [3]
  add_signed(&G, &yy, A_VALUE, &xx);  // [2]
  add_signed(&H, &yy, -A_VALUE, &xx); // [2]
  fe_sqr(&F, &p->z);
  fe_scale(&F, &F, 2); // [2]
  fe_sub(&F, &F, &G);  // [4]
  extended_complete(r, &E, &F, &G, &H);
}

// E = X1Y2 + Y1X2, H = Y1Y2 - aX1X2, C = dT1T2, D = Z1Z2, F = D - C, G = D + C. 9M + 1m_d.
// If a = -1, two products give 2E and 2H, and C and D are doubled to match: 8M + 1m_2d.
OUTLINE void extended_add(point *r, const point *p, const point *q) {
  fe A, B, C, D, E, F, G, H;
  fe_mul(&C, &p->t, &q->t);
  fe_mul(&D, &p->z, &q->z);
  if (A_VALUE == 1) {
    fe_mul_by(&C, &C, CURVE_D);
    edwards_products(&A, &B, &E, p, q); // [3]
    fe_sub(&H, &B, &A);                 // [2]
  } else {
    fe_mul_by(&C, &C, CURVE_TWICE_D);
    fe_scale(&D, &D, 2);      // [2]
    fe_sub(&A, &p->y, &p->x); // [2]
    fe_sub(&E, &q->y, &q->x); // [2]
    fe_mul(&A, &A, &E);
    fe_add(&B, &p->y, &p->x); // [2]
    fe_add(&E, &q->y, &q->x); // [2]
    fe_mul(&B, &B, &E);
    fe_sub(&E, &B, &A); // [2]
    fe_add(&H, &B, &A); // [2]
  }
  fe_sub(&F, &D, &C); // [3]
  fe_add(&G, &D, &C); // [3]
  extended_complete(r, &E, &F, &G, &H);
}

OUTLINE void extended_negate(point *r, const point *p) {
  edwards_negate(r, p);
  fe_negate(&r->t, &p->t);
}

// 1M.
OUTLINE void extended_lift(point *p) { fe_mul(&p->t, &p->x, &p->y); }

static const coordinates EXTENDED = {
    .twice = extended_double,
    .add = extended_add,
    .negate = extended_negate,
    .lift = extended_lift,
    .normalize = homogeneous_normalize,
};
