// Standard (homogeneous) projective coordinates on a prime curve: (x, y) = (X/Z, Y/Z).
#pragma once

#include "lab/point/normalize.h"
#include "lab/point/prime_curve.h"

// w = 3X² + aZ², s = 2YZ, R = Ys, B = 2XR, H = w² - 2B;
// X3 = Hs, Y3 = w(B - H) - 2R², Z3 = s³. 7M + 3S, or 6M + 4S if a = 0.
OUTLINE void projective_double(point *r, const point *p) {
  fe w, s, R, B, H, t;
  tangent_numerator(&w, &p->x, &p->z); // [3]
  fe_scale(&s, &p->y, 2);              // [2]
  fe_mul(&s, &s, &p->z);
  fe_mul(&R, &p->y, &s);
  fe_scale(&B, &p->x, 2); // [2]
  fe_mul(&B, &B, &R);
  fe_sqr(&H, &w);
  fe_scale(&t, &B, 2); // [2]
  fe_sub(&H, &H, &t);  // [3]
  fe_mul(&r->x, &H, &s);
  fe_sub(&t, &B, &H); // [4]
  fe_mul(&t, &w, &t);
  fe_sqr(&R, &R);
  fe_scale(&R, &R, 2); // [2]
  fe_sub(&t, &t, &R);  // [3]
  fe_shrink(&r->y, &t);
  fe_sqr(&t, &s);
  fe_mul(&r->z, &t, &s);
}

// u = Y2Z1 - Y1Z2, v = X2Z1 - X1Z2, R = v²·X1Z2, A = u²·Z1Z2 - v³ - 2R;
// X3 = vA, Y3 = u(R - A) - v³·Y1Z2, Z3 = v³·Z1Z2. 12M + 2S.
OUTLINE void projective_add_var(point *r, const point *p, const point *q) {
  fe x1z2, y1z2, z1z2, u, v, vvv, R, A, t;
  fe_mul(&x1z2, &p->x, &q->z);
  fe_mul(&y1z2, &p->y, &q->z);
  fe_mul(&u, &q->y, &p->z);
  fe_sub(&u, &u, &y1z2); // [2]
  fe_mul(&v, &q->x, &p->z);
  fe_sub(&v, &v, &x1z2); // [2]
  if (fe_is_zero_var(&v) && fe_is_zero_var(&u)) return projective_double(r, p);

  fe_mul(&z1z2, &p->z, &q->z);
  fe_sqr(&t, &v);
  fe_mul(&vvv, &t, &v);
  fe_mul(&R, &t, &x1z2);
  fe_sqr(&A, &u);
  fe_mul(&A, &A, &z1z2);
  fe_sub(&A, &A, &vvv); // [2]
  fe_scale(&t, &R, 2);  // [2]
  fe_sub(&A, &A, &t);   // [4]
  fe_mul(&r->x, &v, &A);
  fe_sub(&R, &R, &A); // [5]
  fe_mul(&R, &u, &R);
  fe_mul(&t, &vvv, &y1z2);
  fe_sub(&t, &R, &t); // [2]
  fe_shrink(&r->y, &t);
  fe_mul(&r->z, &vvv, &z1z2);
}

static const coordinates PROJECTIVE = {
    .twice = projective_double,
    .add = projective_add_var,
    .negate = prime_negate,
    .normalize = homogeneous_normalize,
};
