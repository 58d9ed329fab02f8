// Jacobian coordinates on a prime curve: (x, y) = (X/Z², Y/Z³).
#pragma once

#include "lab/point/normalize.h"
#include "lab/point/prime_curve.h"

// Given B = 3X² + aZ⁴ of magnitude at most 3, and with A = 4XY²:
// X3 = B² - 2A, Y3 = B(A - X3) - 8Y⁴, Z3 = 2YZ. 3M + 3S.
OUTLINE void jacobian_follow_tangent(point *r, const point *p, const fe *B) {
  fe yy2, A, x3, t;
  fe_sqr(&yy2, &p->y);
  fe_scale(&yy2, &yy2, 2); // [2]
  fe_scale(&A, &p->x, 2);  // [2]
  fe_mul(&A, &A, &yy2);
  fe_scale(&t, &p->y, 2); // [2]
  fe_mul(&r->z, &t, &p->z);
  fe_sqr(&x3, B);
  fe_scale(&t, &A, 2);  // [2]
  fe_sub(&x3, &x3, &t); // [3]
  fe_sub(&A, &A, &x3);  // [4]
  fe_mul(&A, B, &A);
  fe_sqr(&t, &yy2);
  fe_scale(&t, &t, 2); // [2]
  fe_sub(&t, &A, &t);  // [3]
  fe_shrink(&r->x, &x3);
  fe_shrink(&r->y, &t);
}

// 4M + 4S if a = -3, and 3M + 4S if a = 0.
OUTLINE void jacobian_double(point *r, const point *p) {
  fe B;
  if (A_VALUE != 0) fe_sqr(&B, &p->z);
  tangent_numerator(&B, &p->x, &B);
  jacobian_follow_tangent(r, p, &B);
}

// Whatever a is: 3M + 6S + 1m_a.
OUTLINE void jacobian_double_general(point *r, const point *p) {
  fe B, t;
  fe_sqr(&t, &p->z);
  fe_sqr(&t, &t);
  fe_mul_by(&t, &t, CURVE_A);
  fe_sqr(&B, &p->x);
  fe_scale(&B, &B, 3); // [3]
  fe_add(&B, &B, &t);  // [4]
  fe_shrink(&B, &B);
  jacobian_follow_tangent(r, p, &B);
}

// Given A = X1Z2², C = Y1Z2³ and Z = Z1Z2, and with E = X2Z1² - A, F = Y2Z1³ - C:
// X3 = F² - E³ - 2AE², Y3 = F(AE² - X3) - CE³, Z3 = ZE. 8M + 3S.
OUTLINE void jacobian_follow_chord_var(point *r, const point *p, const point *q, const fe *A,
                                       const fe *C, const fe *Z) {
  fe E, F, eee, aee, x3, t;
  fe_sqr(&t, &p->z);
  fe_mul(&E, &q->x, &t);
  fe_sub(&E, &E, A); // [2]
  fe_mul(&t, &t, &p->z);
  fe_mul(&F, &q->y, &t);
  fe_sub(&F, &F, C); // [2]
  if (fe_is_zero_var(&E) && fe_is_zero_var(&F)) return jacobian_double(r, p);

  fe_sqr(&t, &E);
  fe_mul(&eee, &t, &E);
  fe_mul(&aee, &t, A);
  fe_sqr(&x3, &F);
  fe_sub(&x3, &x3, &eee);  // [2]
  fe_scale(&t, &aee, 2);   // [2]
  fe_sub(&x3, &x3, &t);    // [4]
  fe_sub(&aee, &aee, &x3); // [5]
  fe_mul(&aee, &F, &aee);
  fe_mul(&t, C, &eee);
  fe_sub(&t, &aee, &t); // [2]
  fe_mul(&r->z, Z, &E);
  fe_shrink(&r->x, &x3);
  fe_shrink(&r->y, &t);
}

// Z2 = 1. 8M + 3S.
OUTLINE void jacobian_add_mixed_var(point *r, const point *p, const point *q) {
  jacobian_follow_chord_var(r, p, q, &p->x, &p->y, &p->z);
}

// 12M + 4S.
OUTLINE void jacobian_add_var(point *r, const point *p, const point *q) {
  fe A, C, Z;
  fe_sqr(&C, &q->z);
  fe_mul(&A, &p->x, &C);
  fe_mul(&C, &C, &q->z);
  fe_mul(&C, &p->y, &C);
  fe_mul(&Z, &p->z, &q->z);
  jacobian_follow_chord_var(r, p, q, &A, &C, &Z);
}

#define JACOBIAN_WITH(doubling, is_mixed)                                                          \
  {                                                                                                \
      .twice = doubling,                                                                           \
      .add = is_mixed ? jacobian_add_mixed_var : jacobian_add_var,                                 \
      .negate = prime_negate,                                                                      \
      .normalize = jacobian_normalize,                                                             \
      .mixed = is_mixed,                                                                           \
  }

static const coordinates JACOBIAN = JACOBIAN_WITH(jacobian_double, true);
static const coordinates JACOBIAN_FULL = JACOBIAN_WITH(jacobian_double, false);
static const coordinates JACOBIAN_GENERAL = JACOBIAN_WITH(jacobian_double_general, true);
static const coordinates JACOBIAN_FULL_GENERAL = JACOBIAN_WITH(jacobian_double_general, false);
