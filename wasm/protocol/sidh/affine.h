// The chord-and-tangent law on y² = x³ + Ax² + x. SIDH has no use for it: it is here to be timed
// against the x-only formulas. The numbers beside formulas are sizes (fp2.h).
#pragma once

#include "field/fp2.h"

#define FERMAT_WINDOW 5

// r = a^(p - 2), by fixed windows: half of this exponent has none of the long runs of ones that
// fe_power lives on. Zero gives zero.
OUTLINE void invert_by_fermat(fe *r, const fe *a) {
  integer exponent;
  integer_combine(&exponent, 1, &MODULUS, 0, &MODULUS, -2);
  fe powers[1 << FERMAT_WINDOW]; // from a^1 on
  fe_copy(&powers[1], a);
  for (int i = 2; i < 1 << FERMAT_WINDOW; i++) fe_mul(&powers[i], &powers[i - 1], &powers[1]);
  int position = (FIELD_BITS - 1) / FERMAT_WINDOW * FERMAT_WINDOW;
  fe_copy(r, &powers[integer_bits(&exponent, position)]);
  while ((position -= FERMAT_WINDOW) >= 0) {
    int window = integer_bits(&exponent, position) & ((1 << FERMAT_WINDOW) - 1);
    fe_sqr_times(r, FERMAT_WINDOW);
    if (window) fe_mul(r, r, &powers[window]);
  }
}

// Never infinity. Operands have size 1. A result has sizes 4 and 2, and so must pass through a
// product before it is an operand; it may not alias one.
typedef struct {
  fp2 x, y;
} affine_point;

// r = p + q, given the x of q and the slope rise/run of the line through them, in 2M + 1S + 1I.
//
//   x = λ² - A - x(p) - x(q), y = λ(x(p) - x) - y(p)
INLINE void affine_from_slope(affine_point *r, const affine_point *p, const fp2 *q_x,
                              const fp2 *rise, const fp2 *run, const fp2 *a, fp_inversion *invert) {
  fp2 slope;
  fp2_invert(&slope, run, invert);
  fp2_mul(&slope, &slope, rise);
  fp2_sqr(&r->x, &slope);
  fp2_sub(&r->x, &r->x, a);     // 2
  fp2_sub(&r->x, &r->x, &p->x); // 3
  fp2_sub(&r->x, &r->x, q_x);   // 4
  fp2_sub(&r->y, &p->x, &r->x); // 5
  fp2_mul(&r->y, &r->y, &slope);
  fp2_sub(&r->y, &r->y, &p->y); // 2
}

// r = p + q for different x, in 2M + 1S + 1I.
OUTLINE void affine_add(affine_point *r, const affine_point *p, const affine_point *q, const fp2 *a,
                        fp_inversion *invert) {
  fp2 rise, run;
  fp2_sub(&rise, &q->y, &p->y); // 2
  fp2_sub(&run, &q->x, &p->x);  // 2
  affine_from_slope(r, p, &q->x, &rise, &run, a, invert);
}

// r = [2]p for y other than zero, in 3M + 2S + 1I. The slope is (3x² + 2Ax + 1)/2y.
OUTLINE void affine_double(affine_point *r, const affine_point *p, const fp2 *a,
                           fp_inversion *invert) {
  fp2 rise, run, t;
  fp2_sqr(&t, &p->x);
  fp2_mul_constant(&rise, &p->x, a);
  fp2_add(&rise, &rise, &t);    // 2
  fp2_add(&rise, &rise, &rise); // 4
  fp2_add(&rise, &rise, &t);    // 5
  fp2_load(&t, FE_ONE);
  fp2_add(&rise, &rise, &t);   // 6
  fp2_add(&run, &p->y, &p->y); // 2
  affine_from_slope(r, p, &p->x, &rise, &run, a, invert);
}
