// López and Dahab's x-only arithmetic on y² + xy = x³ + ax² + b over GF(2^m): the ladder step, and
// the ways from its last state to a result. Costs count products M, squares S, inversions I and
// products by a curve constant m, which vanish where b = 1.
//
// No formula uses a, so all of them run on the twist as well: validate the input first.
#pragma once

#include "curve/binary/parameters.h"
#include "field/binary.h"

// The abscissa x/z of a point and its negative. O has z = 0.
typedef struct {
  fe x, z;
} x_point;

// (X1 : Z1) = [j]P and (X2 : Z2) = [j + 1]P, for an input P = (x, y) with x ≠ 0.
typedef struct {
  x_point low, high;
} x_ladder;

// fe_invert, or anything else that maps a to 1/a and 0 to 0 and lets r alias a.
typedef void inversion(fe *r, const fe *a);

// j = 0. Steps on leading zeros leave j there, so a ladder can have a fixed length.
INLINE void x_ladder_start(x_ladder *r, const fe *x) {
  fe_load(&r->low.x, FE_ONE);
  fe_load(&r->low.z, FE_ZERO);
  fe_copy(&r->high.x, x);
  fe_load(&r->high.z, FE_ONE);
}

INLINE void x_ladder_swap(x_ladder *r, mask choice) {
  fe_swap(&r->low.x, &r->high.x, choice);
  fe_swap(&r->low.z, &r->high.z, choice);
}

// The two halves of a step take p's Z and P's x prepared, since several products share each.

// q = p + q, where q - p = ±P. 4M + 1S:
// Z = (XpZq + XqZp)², X = xZ + XpZq·XqZp.
INLINE void x_add(x_point *q, const x_point *p, const fe_factor *p_z, const fe_factor *x) {
  fe u, v;
  fe_mul(&u, &p->x, &q->z);
  fe_mul_prepared(&v, p_z, &q->x);
  fe_add(&q->z, &u, &v);
  fe_sqr(&q->z, &q->z);
  fe_mul(&u, &u, &v);
  fe_mul_prepared(&v, x, &q->z);
  fe_add(&q->x, &u, &v);
}

// p = 2p. 1M + 3S + 1m: X = X⁴ + bZ⁴ = (X + b^(1/4)·Z)⁴, Z = (XZ)².
INLINE void x_double(x_point *p, const fe_factor *p_z) {
  fe u, v;
  if (CURVE_B_IS_ONE)
    fe_copy(&u, &p->z);
  else
    fe_mul_constant(&u, &p->z, TIMES_FOURTH_ROOT_OF_B);
  fe_mul_prepared(&v, p_z, &p->x);
  fe_add(&u, &u, &p->x);
  fe_sqr_times(&p->x, &u, 2);
  fe_sqr(&p->z, &v);
}

// (low, high) = (2·low, low + high): j doubles, or becomes 2j + 1 between two swaps. 5M + 4S + 1m.
// There are no exceptional inputs.
OUTLINE void x_ladder_step(x_ladder *r, const fe_factor *x) {
  fe_factor z;
  fe_prepare(&z, &r->low.z);
  x_add(&r->high, &r->low, &z, x);
  x_double(&r->low, &z);
}

// The functions below give R = [j]P from a ladder. They need R ≠ O, that is Z1 ≠ 0. Where Z2 = 0
// their denominators vanish, but then R = -P, which they select by a mask. The
// results may alias x and y.

// R in full. 10M + 1S + 1I: t = xZ2, w = 1/(tZ1), xR = X1·t·w,
// yR = (x + xR)·((X1 + xZ1)(X2 + t) + (x² + y)Z1Z2)·w + y.
INLINE void x_ladder_recover(fe *r_x, fe *r_y, const x_ladder *ladder, const fe *x, const fe *y,
                             inversion *invert) {
  const x_point *p1 = &ladder->low, *p2 = &ladder->high;
  fe t, w, u, v, result_x;
  fe_mul(&t, x, &p2->z);
  fe_mul(&w, &t, &p1->z);
  invert(&w, &w);
  fe_mul(&u, &p1->x, &t);
  fe_mul(&result_x, &u, &w);

  fe_mul(&u, x, &p1->z);
  fe_add(&u, &u, &p1->x);
  fe_add(&t, &t, &p2->x);
  fe_mul(&u, &u, &t);
  fe_sqr(&v, x);
  fe_add(&v, &v, y);
  fe_mul(&t, &p1->z, &p2->z);
  fe_mul(&v, &v, &t);
  fe_add(&u, &u, &v);
  fe_add(&v, x, &result_x);
  fe_mul(&u, &u, &v);
  fe_mul(&u, &u, &w);

  mask negated = fe_is_zero(&p2->z);
  fe_select(&u, negated, x, &u);
  fe_add(r_y, &u, y);
  fe_select(r_x, negated, x, &result_x);
}

// The sign of a point is T(y/x), which negation flips. The two functions that follow give xR and
// return whether the sign of R differs from that of P, without any y. P must have odd order.

// The final step of Antão, Chaves and Sousa. 11M + 1I: u = X1Z2, v = xZ1, w = 1/(uv),
// xR = xu·X1·w, and yR/xR + y/x = (v + X1)·(x(u + X2Z1) + X1X2)·w.
INLINE mask x_ladder_collapse_antao(fe *r_x, const x_ladder *ladder, const fe *x,
                                    inversion *invert) {
  const x_point *p1 = &ladder->low, *p2 = &ladder->high;
  fe u, v, w, t, result_x;
  fe_mul(&u, &p1->x, &p2->z);
  fe_mul(&v, x, &p1->z);
  fe_mul(&w, &u, &v);
  invert(&w, &w);
  fe_mul(&t, x, &u);
  fe_mul(&t, &t, &p1->x);
  fe_mul(&result_x, &t, &w);

  fe_mul(&t, &p2->x, &p1->z);
  fe_add(&u, &u, &t);
  fe_mul(&u, x, &u);
  fe_mul(&t, &p1->x, &p2->x);
  fe_add(&u, &u, &t);
  fe_add(&v, &v, &p1->x);
  fe_mul(&u, &u, &v);
  fe_mul(&u, &u, &w);

  mask negated = fe_is_zero(&p2->z);
  fe_select(r_x, negated, x, &result_x);
  return negated | fe_trace(&u);
}

// A shorter final step. 8M + 1S + 1I: s = x·X1·Z2, w = 1/(sZ1), xR = X1·s·w. The difference above
// equals x + xR + X2·(xZ1 + X1)²·w, and T(x) = T(xR) = T(a) leaves only the last term's trace.
INLINE mask x_ladder_collapse(fe *r_x, const x_ladder *ladder, const fe *x, inversion *invert) {
  const x_point *p1 = &ladder->low, *p2 = &ladder->high;
  fe s, w, u;
  fe_mul(&s, x, &p1->x);
  fe_mul(&s, &s, &p2->z);
  fe_mul(&w, &s, &p1->z);
  invert(&w, &w);
  fe_mul(&s, &s, &p1->x);
  fe_mul(&s, &s, &w);

  fe_mul(&u, x, &p1->z);
  fe_add(&u, &u, &p1->x);
  fe_sqr(&u, &u);
  fe_mul(&u, &u, &p2->x);
  fe_mul(&u, &u, &w);

  mask negated = fe_is_zero(&p2->z);
  fe_select(r_x, negated, x, &s);
  return negated | fe_trace(&u);
}
