// López-Dahab coordinates on a binary curve: (x, y) = (X/Z, Y/Z²).
#pragma once

#include "lab/point/binary_curve.h"
#include "lab/point/normalize.h"

// t = bZ⁴, Z3 = X²Z², X3 = X⁴ + t, Y3 = tZ3 + X3(aZ3 + Y² + t). 3M + 5S + 1m_b.
OUTLINE void lopez_dahab_double(point *r, const point *p) {
  fe xx, t, u;
  fe_sqr(&xx, &p->x);
  fe_sqr(&t, &p->z);
  fe_mul(&r->z, &xx, &t);
  fe_sqr(&t, &t);
  mul_b(&t, &t);
  fe_sqr(&xx, &xx);
  fe_add(&r->x, &xx, &t);
  fe_sqr(&u, &p->y);
  fe_add(&u, &u, &t);
  add_times_a(&u, &r->z);
  fe_mul(&u, &u, &r->x);
  fe_mul(&t, &t, &r->z);
  fe_add(&r->y, &t, &u);
}

// Al-Daoud's mixed addition: A = Y1 + y2Z1², B = X1 + x2Z1, C = BZ1, Z3 = C²;
// X3 = A² + C(A + B² + aC), Y3 = (x2Z3 + X3)(AC + Z3) + (x2 + y2)Z3². 8M + 5S.
OUTLINE void lopez_dahab_add_mixed_var(point *r, const point *p, const point *q) {
  fe A, B, C, x3, t;
  fe_sqr(&A, &p->z);
  fe_mul(&A, &q->y, &A);
  fe_add(&A, &A, &p->y);
  fe_mul(&B, &q->x, &p->z);
  fe_add(&B, &B, &p->x);
  if (fe_is_zero_var(&B) && fe_is_zero_var(&A)) return lopez_dahab_double(r, p);

  fe_mul(&C, &B, &p->z);
  fe_sqr(&r->z, &C);
  fe_sqr(&B, &B);
  fe_add(&B, &B, &A);
  add_times_a(&B, &C);
  fe_mul(&B, &B, &C);
  fe_sqr(&x3, &A);
  fe_add(&x3, &x3, &B);
  fe_mul(&A, &A, &C);
  fe_add(&A, &A, &r->z);
  fe_mul(&t, &q->x, &r->z);
  fe_add(&t, &t, &x3);
  fe_mul(&A, &A, &t);
  fe_add(&t, &q->x, &q->y);
  fe_sqr(&C, &r->z);
  fe_mul(&t, &t, &C);
  fe_add(&r->y, &A, &t);
  fe_copy(&r->x, &x3);
}

static const coordinates LOPEZ_DAHAB = {
    .twice = lopez_dahab_double,
    .add = lopez_dahab_add_mixed_var,
    .negate = binary_negate_affine,
    .normalize = lopez_dahab_normalize,
    .mixed = true,
};
