// Isogenies of degree 4 and 3 between Montgomery curves, as SIKE's first-round submission has them:
// public keys depend on the model of each curve, and so on every sign here. (X : Z) generates the
// kernel, and σ and δ belong to the point that is mapped.
#pragma once

#include "protocol/sidh/x_only.h"

typedef struct {
  x_sums kernel;
  fp2 four_z_squared; // degree 4 only; size 4
} isogeny;

// The isogeny with a kernel of order 4, and its codomain, in 4S. It cannot handle x = ±1, the
// kernels above (0, 0).
//
//   A + 2C = (2X²)², 4C = (2Z²)²
OUTLINE void isogeny_4(isogeny *phi, curve *codomain, const x_point *kernel) {
  fp2 t;
  x_sums_of(&phi->kernel, kernel);
  fp2_sqr(&t, &kernel->x);
  fp2_add(&t, &t, &t); // 2
  fp2_sqr(&codomain->plus, &t);
  fp2_sqr(&t, &kernel->z);
  fp2_add(&t, &t, &t); // 2
  fp2_sqr(&codomain->four_c, &t);
  fp2_add(&phi->four_z_squared, &t, &t);
  fp2_sub(&codomain->minus, &codomain->plus, &codomain->four_c);
}

// a = phi(a) in 6M + 2S.
//
//   (f : g) = x_cross(a, kernel), t = 4Z²σδ;  X' = f(f + t), Z' = g(g - t)
OUTLINE void isogeny_4_map(x_point *a, const isogeny *phi) {
  x_sums sums;
  fp2 t, factor;
  x_sums_of(&sums, a);
  x_cross(a, &sums, &phi->kernel);
  fp2_mul(&t, &sums.sum, &sums.difference);
  fp2_mul(&t, &t, &phi->four_z_squared);
  fp2_add(&factor, &a->x, &t); // 2
  fp2_mul(&a->x, &a->x, &factor);
  fp2_sub(&factor, &a->z, &t); // 2
  fp2_mul(&a->z, &a->z, &factor);
}

// r = (s - a)(2(s + a) - b). Being squares of size 2, the three have size 13/18, so the factors
// have sizes below 2 and 4.
INLINE void isogeny_3_coefficient(fp2 *r, const fp2 *s, const fp2 *a, const fp2 *b) {
  fp2 t;
  fp2_add(&t, s, a);
  fp2_add(&t, &t, &t);
  fp2_sub(&t, &t, b);
  fp2_sub(r, s, a);
  fp2_mul(r, r, &t);
}

// The isogeny with a kernel of order 3, and its codomain, in 2M + 3S.
//
//   s = (2X)², a = (X + Z)², b = (X - Z)²
//   A + 2C = (s - a)(2(s + a) - b), A - 2C = (s - b)(2(s + b) - a)
OUTLINE void isogeny_3(isogeny *phi, curve *codomain, const x_point *kernel) {
  fp2 s, a, b;
  x_sums_of(&phi->kernel, kernel);
  fp2_add(&s, &kernel->x, &kernel->x); // 2
  fp2_sqr(&s, &s);
  fp2_sqr(&a, &phi->kernel.sum);
  fp2_sqr(&b, &phi->kernel.difference);
  isogeny_3_coefficient(&codomain->plus, &s, &a, &b);
  isogeny_3_coefficient(&codomain->minus, &s, &b, &a);
  fp2_sub(&codomain->four_c, &codomain->plus, &codomain->minus);
}

// a = phi(a) in 4M + 2S: each coordinate times that of x_cross(a, kernel).
OUTLINE void isogeny_3_map(x_point *a, const isogeny *phi) {
  x_sums sums;
  x_point factors;
  x_sums_of(&sums, a);
  x_cross(&factors, &sums, &phi->kernel);
  fp2_mul(&a->x, &a->x, &factors.x);
  fp2_mul(&a->z, &a->z, &factors.z);
}
