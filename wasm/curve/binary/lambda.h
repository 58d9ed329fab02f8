// Points of odd order on y² + xy = x³ + ax² + b in λ coordinates, where λ = x + y/x: Oliveira,
// López, Aranha and Rodríguez-Henríquez, "Two is the fastest prime" (2014). Negation adds 1 to λ.
#pragma once

#include "curve/binary/parameters.h"
#include "field/binary.h"

// Not the identity.
typedef struct {
  fe x, lambda;
} lambda_affine;

// x = X/Z and λ = L/Z.
typedef struct {
  fe x, l, z;
} lambda_point;

INLINE void lambda_from_affine(lambda_point *r, const lambda_affine *p) {
  fe_copy(&r->x, &p->x);
  fe_copy(&r->l, &p->lambda);
  fe_load(&r->z, FE_ONE);
}

// r = τ^times(p), for times > 0. The coordinates take turns, so that no square waits for the one
// before it.
OUTLINE void lambda_frobenius(lambda_point *r, const lambda_point *p, int times) {
  for (; times > 0; times--, p = r) {
    fe_sqr_hot(&r->x, &p->x);
    fe_sqr_hot(&r->l, &p->l);
    fe_sqr_hot(&r->z, &p->z);
  }
}

// p += q. If they are equal or opposite this gives Z = 0. 8M + 2S, with only four factors prepared.
//
//   T = x2·Z1,  A = L1 + λ2·Z1,  B = (X1 + T)²
//   X3 = (A·X1)(A·T),  L3 = (A·T + B)² + AB·(L1 + Z1),  Z3 = AB·Z1
OUTLINE void lambda_add(lambda_point *p, const lambda_affine *q) {
  fe_factor times_z, times_a;
  fe t, a, b, at, ab;
  fe_prepare(&times_z, &p->z);
  fe_mul_prepared(&t, &times_z, &q->x);
  fe_mul_prepared(&a, &times_z, &q->lambda);
  fe_add(&a, &a, &p->l);
  fe_add(&b, &p->x, &t);
  fe_sqr(&b, &b);

  fe_prepare(&times_a, &a);
  fe_mul_prepared(&at, &times_a, &t);
  fe_mul_prepared(&ab, &times_a, &b);
  fe_mul_prepared(&p->x, &times_a, &p->x);
  fe_mul(&p->x, &p->x, &at);

  fe_add(&t, &p->l, &p->z);
  fe_mul(&t, &t, &ab);
  fe_add(&b, &b, &at);
  fe_sqr(&b, &b);
  fe_add(&p->l, &b, &t);
  fe_mul_prepared(&p->z, &times_z, &ab);
}

// r = 2p. 1M + 3S.
//
//   Z = λ² + λ + a,  X = Z²,  L = x² + Z·(Z + λ + 1)
INLINE void lambda_double_affine(lambda_point *r, const lambda_affine *p) {
  fe t, square;
  fe_sqr(&t, &p->lambda);
  fe_add(&t, &t, &p->lambda);
  fe_add_bit(&r->z, &t, -CURVE_A);
  fe_sqr(&r->x, &r->z);
  fe_add(&t, &r->z, &p->lambda);
  fe_add_bit(&t, &t, -1);
  fe_mul(&t, &t, &r->z);
  fe_sqr(&square, &p->x);
  fe_add(&r->l, &square, &t);
}

// r = p, given 1/Z. 2M.
OUTLINE void lambda_to_affine(lambda_affine *r, const lambda_point *p, const fe *z_inverse) {
  fe_factor factor;
  fe_prepare(&factor, z_inverse);
  fe_mul_prepared(&r->x, &factor, &p->x);
  fe_mul_prepared(&r->lambda, &factor, &p->l);
}
