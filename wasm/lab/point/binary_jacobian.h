// Jacobian coordinates on a binary curve: (x, y) = (X/Z², Y/Z³).
#pragma once

#include "lab/point/binary_curve.h"
#include "lab/point/normalize.h"

// Z3 = XZ², X3 = (X + cZ²)⁴, Y3 = X⁴Z3 + (Z3 + X² + YZ)X3. 4M + 5S + 1m_c.
OUTLINE void jacobian_double(point *r, const point *p) {
  fe zz, xx, t;
  fe_sqr(&zz, &p->z);
  fe_sqr(&xx, &p->x);
  fe_mul(&t, &p->y, &p->z);
  fe_mul(&r->z, &p->x, &zz);
  if (!CURVE_B_IS_ONE) fe_mul_constant(&zz, &zz, TIMES_FOURTH_ROOT_OF_B);
  fe_add(&zz, &zz, &p->x);
  fe_sqr_times(&r->x, &zz, 2);
  fe_add(&t, &t, &xx);
  fe_add(&t, &t, &r->z);
  fe_mul(&t, &t, &r->x);
  fe_sqr(&xx, &xx);
  fe_mul(&xx, &xx, &r->z);
  fe_add(&r->y, &xx, &t);
}

// Given A = X1Z2² and C = Y1Z2³: W = A + X2Z1², R = C + Y2Z1³, L = Z1W, Z3 = LZ2, T = R + Z3;
// X3 = aZ3² + TR + W³, Y3 = TX3 + (RX2 + LY2)L². 10M + 3S, and unless `mixed` 1M and a·1S more.
OUTLINE void jacobian_follow_chord_var(point *r, const point *p, const point *q, const fe *A,
                                       const fe *C, bool mixed) {
  fe W, R, L, T, ll, u, t;
  fe_sqr(&t, &p->z);
  fe_mul(&W, &q->x, &t);
  fe_add(&W, &W, A);
  fe_mul(&t, &t, &p->z);
  fe_mul(&R, &q->y, &t);
  fe_add(&R, &R, C);
  if (fe_is_zero_var(&W) && fe_is_zero_var(&R)) return jacobian_double(r, p);

  fe_mul(&L, &p->z, &W);
  fe_sqr(&ll, &L);
  fe_mul(&u, &R, &q->x);
  fe_mul(&t, &L, &q->y);
  fe_add(&u, &u, &t);
  fe_mul(&u, &u, &ll);
  if (mixed) {
    fe_copy(&r->z, &L);
  } else {
    fe_mul(&r->z, &L, &q->z);
    if (CURVE_A) fe_sqr(&ll, &r->z);
  }
  fe_add(&T, &R, &r->z);
  fe_sqr(&t, &W);
  fe_mul(&W, &W, &t);
  fe_mul(&t, &T, &R);
  fe_add(&r->x, &t, &W);
  add_times_a(&r->x, &ll);
  fe_mul(&t, &T, &r->x);
  fe_add(&r->y, &t, &u);
}

// Z2 = 1. 10M + 3S.
OUTLINE void jacobian_add_mixed_var(point *r, const point *p, const point *q) {
  jacobian_follow_chord_var(r, p, q, &p->x, &p->y, true);
}

// 14M + 5S, or 14M + 4S if a = 0.
OUTLINE void jacobian_add_var(point *r, const point *p, const point *q) {
  fe A, C;
  fe_sqr(&C, &q->z);
  fe_mul(&A, &p->x, &C);
  fe_mul(&C, &C, &q->z);
  fe_mul(&C, &p->y, &C);
  jacobian_follow_chord_var(r, p, q, &A, &C, false);
}

// (X, XZ + Y, Z). 1M.
OUTLINE void jacobian_negate(point *r, const point *p) {
  fe xz;
  fe_mul(&xz, &p->x, &p->z);
  point_copy(r, p);
  fe_add(&r->y, &xz, &p->y);
}

static const coordinates JACOBIAN = {
    .twice = jacobian_double,
    .add = jacobian_add_mixed_var,
    .negate = binary_negate_affine,
    .normalize = jacobian_normalize,
    .mixed = true,
};

static const coordinates JACOBIAN_FULL = {
    .twice = jacobian_double,
    .add = jacobian_add_var,
    .negate = jacobian_negate,
    .normalize = jacobian_normalize,
};
