// Montgomery curves y² = x³ + (A/C)x² + x over Fp2. The numbers beside formulas are sizes (fp2.h).
#pragma once

#include "field/fp2.h"
#include "protocol/sidh/parameters.h"

// (A + 2C : A - 2C : 4C), the forms in which the formulas use (A : C). Sizes 1, 2 and 2.
typedef struct {
  fp2 plus, minus, four_c;
} curve;

// The x of P, Q and R = P - Q, each of size 1.
typedef struct {
  fp2 p, q, r;
} basis;

// Completes the curve whose `plus` is (A + 2)/4, with 4C = 1.
INLINE void curve_complete_affine(curve *e) {
  fp2_load(&e->four_c, FE_ONE);
  fp2_sub(&e->minus, &e->plus, &e->four_c);
}

// The curve with A = 0, where both parties start.
INLINE void curve_start(curve *e) {
  fp2_load(&e->plus, FE_HALF);
  curve_complete_affine(e);
}

// The curve with this A, of size at most 4, and with 4C = 1.
OUTLINE void curve_from_coefficient(curve *e, const fp2 *a) {
  fp2 constant;
  fp2_load(&constant, FE_TWO);
  fp2_add(&e->plus, a, &constant); // 5
  fp2_load(&constant, FE_QUARTER);
  fp2_mul_constant(&e->plus, &e->plus, &constant);
  curve_complete_affine(e);
}

// The one curve on which the three can be a basis, with 4C = 1. There is none if an x is zero, and
// the result tells.
//
//   A = (1 - xP·xQ - xP·xR - xQ·xR)²/(4·xP·xQ·xR) - xP - xQ - xR
OUTLINE mask curve_through(curve *e, const basis *x) {
  fp2 sum, pairs, all, one, a;
  fp2_add(&sum, &x->p, &x->q); // 2
  fp2_mul(&pairs, &sum, &x->r);
  fp2_mul(&all, &x->p, &x->q);
  fp2_add(&pairs, &pairs, &all); // 2
  fp2_load(&one, FE_ONE);
  fp2_sub(&pairs, &pairs, &one); // 3
  fp2_sqr(&a, &pairs);
  fp2_add(&all, &all, &all); // 2
  fp2_add(&all, &all, &all); // 4
  fp2_mul(&all, &all, &x->r);
  mask exists = ~fp2_is_zero(&all);
  fp2_invert(&all, &all, fe_invert_first_lane);
  fp2_mul(&a, &a, &all);
  fp2_sub(&a, &a, &sum);  // 3
  fp2_sub(&a, &a, &x->r); // 4
  curve_from_coefficient(e, &a);
  return exists;
}

// j = 256(A² - 3C²)³/(C⁴(A² - 4C²)) = 16(16m + c)³/(c²m), for m = (A + 2C)(A - 2C) and c = (4C)².
OUTLINE void j_invariant(fp2 *j, const curve *e) {
  fp2 sixteen, m, c, t;
  fp2_load(&sixteen, FE_SIXTEEN);
  fp2_mul(&m, &e->plus, &e->minus);
  fp2_sqr(&c, &e->four_c);
  fp2_mul_constant(&t, &m, &sixteen);
  fp2_add(&t, &t, &c); // 2
  fp2_sqr(j, &t);
  fp2_mul(j, j, &t);
  fp2_mul_constant(j, j, &sixteen);
  fp2_sqr(&t, &c);
  fp2_mul(&t, &t, &m);
  fp2_invert(&t, &t, fe_invert_first_lane);
  fp2_mul(j, j, &t);
}
