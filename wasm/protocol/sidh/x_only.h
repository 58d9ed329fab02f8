// Multiples of points known by x = X/Z alone. M and S are products and squares in Fp2, and the
// numbers beside formulas are sizes (fp2.h).
#pragma once

#include "protocol/sidh/curve.h"

// Both of size 1. Infinity is (X : 0) with X not zero. A formula that meets a case it cannot handle
// gives (0 : 0), and so does every formula after it.
typedef struct {
  fp2 x, z;
} x_point;

// σ = X + Z and δ = X - Z, from which every formula starts. Both of size 2.
typedef struct {
  fp2 sum, difference;
} x_sums;

INLINE void x_from_affine(x_point *r, const fp2 *x) {
  fp2_copy(&r->x, x);
  fp2_load(&r->z, FE_ONE);
}

INLINE void x_copy(x_point *r, const x_point *a) {
  fp2_copy(&r->x, &a->x);
  fp2_copy(&r->z, &a->z);
}

INLINE void x_swap(x_point *a, x_point *b, mask choice) {
  fp2_swap(&a->x, &b->x, choice);
  fp2_swap(&a->z, &b->z, choice);
}

INLINE mask x_is_infinity(const x_point *a) { return ~fp2_is_zero(&a->x) & fp2_is_zero(&a->z); }

INLINE void x_sums_of(x_sums *r, const x_point *a) {
  fp2_add(&r->sum, &a->x, &a->z);
  fp2_sub(&r->difference, &a->x, &a->z);
}

// r = [2]a in 4M + 2S, or in 3M + 2S where four_c is null, which stands for 1.
//
//   t = σ² - δ², u = 4C·δ²;  X' = uσ², Z' = t(u + (A + 2C)t)
OUTLINE void x_double_sums(x_point *r, const x_sums *a, const fp2 *plus, const fp2 *four_c) {
  fp2 t, u;
  fp2_sqr(&r->x, &a->sum);
  fp2_sqr(&u, &a->difference);
  fp2_sub(&t, &r->x, &u); // 2
  if (four_c) fp2_mul_constant(&u, &u, four_c);
  fp2_mul(&r->x, &r->x, &u);
  fp2_mul_constant(&r->z, &t, plus);
  fp2_add(&r->z, &r->z, &u); // 2
  fp2_mul(&r->z, &r->z, &t);
}

OUTLINE void x_double(x_point *r, const x_point *a, const curve *e) {
  x_sums sums;
  x_sums_of(&sums, a);
  x_double_sums(r, &sums, &e->plus, &e->four_c);
}

// r = ((u + v)² : (u - v)²) for u = σ(a)·δ(b) and v = δ(a)·σ(b), in 2M + 2S. It is the heart of
// both the differential addition and the isogenies.
OUTLINE void x_cross(x_point *r, const x_sums *a, const x_sums *b) {
  x_point products;
  fp2_mul(&products.x, &a->sum, &b->difference);
  fp2_mul(&products.z, &a->difference, &b->sum);
  x_sums sums;
  x_sums_of(&sums, &products);
  fp2_sqr(&r->x, &sums.sum);
  fp2_sqr(&r->z, &sums.difference);
}

// r = a + b, given a - b = (x : z), in 4M + 2S, or in 3M + 2S where z is null, which stands for 1.
// It cannot handle a difference of infinity or (0, 0).
INLINE void x_add_sums(x_point *r, const x_sums *a, const x_sums *b, const fp2 *x, const fp2 *z) {
  x_cross(r, a, b);
  if (z) fp2_mul(&r->x, &r->x, z);
  fp2_mul(&r->z, &r->z, x);
}

// r = a + b, given the x of a - b, in 3M + 2S.
OUTLINE void x_add(x_point *r, const x_point *a, const x_point *b, const fp2 *difference) {
  x_sums first, second;
  x_sums_of(&first, a);
  x_sums_of(&second, b);
  x_add_sums(r, &first, &second, difference, NULL);
}

// r = [3]a in 7M + 5S.
//
//   u = (A + 2C)σ², v = (A - 2C)δ², f = vδ² - uσ², g = ((2X)² - σ² - δ²)(u - v)
//   X' = X(f + g)², Z' = Z(f - g)²
OUTLINE void x_triple(x_point *r, const x_point *a, const curve *e) {
  x_sums squares;
  fp2 u, v, f, g;
  x_sums_of(&squares, a);
  fp2_sqr(&squares.sum, &squares.sum);
  fp2_sqr(&squares.difference, &squares.difference);
  fp2_add(&g, &a->x, &a->x); // 2
  fp2_sqr(&g, &g);
  fp2_sub(&g, &g, &squares.sum);        // 2
  fp2_sub(&g, &g, &squares.difference); // 3
  fp2_mul_constant(&u, &squares.sum, &e->plus);
  fp2_mul_constant(&v, &squares.difference, &e->minus);
  fp2_sub(&f, &u, &v); // 2
  fp2_mul(&g, &g, &f);
  fp2_mul(&u, &u, &squares.sum);
  fp2_mul(&v, &v, &squares.difference);
  fp2_sub(&f, &v, &u); // 2
  fp2_add(&u, &f, &g); // 3
  fp2_sub(&v, &f, &g); // 3
  fp2_sqr(&u, &u);
  fp2_sqr(&v, &v);
  fp2_mul(&r->x, &a->x, &u);
  fp2_mul(&r->z, &a->z, &v);
}

// r = P + [k]Q for a little-endian k of `bits` bits, on a curve with 4C = 1, in 7M + 4S a bit. The
// ladder also comes upon last_double = [2^(bits - 1)]Q.
//
// Before bit i it holds [2^i]Q, r = P + [k mod 2^i]Q, and their difference. A one adds the first to
// r. A zero leaves r alone, and so takes the first from the difference: the same work, swapped.
OUTLINE void three_point_ladder(x_point *r, x_point *last_double, const basis *x, const uint8_t *k,
                                int bits, const curve *e) {
  x_point difference;
  x_from_affine(last_double, &x->q);
  x_from_affine(r, &x->p);
  x_from_affine(&difference, &x->r);
  mask swapped = 0;
  for (int i = 0; i < bits; i++) {
    mask zero = ~mask_if_odd((uint32_t)k[i / 8] >> i % 8);
    x_swap(r, &difference, zero ^ swapped);
    swapped = zero;
    x_sums power, other;
    x_sums_of(&power, last_double);
    x_sums_of(&other, r);
    x_add_sums(r, &power, &other, &difference.x, &difference.z);
    if (i + 1 < bits) x_double_sums(last_double, &power, &e->plus, NULL);
  }
  x_swap(r, &difference, swapped);
}
