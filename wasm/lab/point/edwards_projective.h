// Projective coordinates on a twisted Edwards curve, (x, y) = (X/Z, Y/Z), with a dedicated doubling
// and with one strongly unified formula. Bernstein, Birkner, Joye, Lange and Peters, "Twisted
// Edwards curves" (2008); the unified form is the one that Baldwin and others build.
#pragma once

#include "lab/point/edwards_curve.h"
#include "lab/point/normalize.h"

// E = aX², F = E + Y², J = F - 2Z²; X3 = 2XY·J, Y3 = F(E - Y²), Z3 = FJ. 3M + 4S + 1m_a.
OUTLINE void projective_double(point *r, const point *p) {
  fe E, yy, cross, F, J;
  edwards_squares(&E, &yy, &cross, p);
  fe_mul_by(&E, &E, CURVE_A);
  fe_add(&F, &E, &yy); // [2]
  fe_sqr(&J, &p->z);
  fe_scale(&J, &J, 2); // [2]
  fe_sub(&J, &F, &J);  // [4]
  fe_sub(&E, &E, &yy); // [2]
  fe_mul(&r->x, &cross, &J);
  fe_mul(&r->y, &F, &E);
  fe_mul(&r->z, &F, &J);
}

// Given xx = X1X2, yy = Y1Y2, cross = X1Y2 + Y1X2 and all = X1X2Y1Y2, and with A = Z1Z2,
// F = A² - d·all, G = A² + d·all: X3 = AF·cross, Y3 = AG(yy - a·xx), Z3 = FG.
// 6M + 1S + 1m_a + 1m_d.
OUTLINE void projective_finish_sum(point *r, const point *p, const point *q, const fe *xx,
                                   const fe *yy, const fe *cross, const fe *all) {
  fe A, E, F, G, t;
  fe_mul(&A, &p->z, &q->z);
  fe_sqr(&t, &A);
  fe_mul_by(&E, all, CURVE_D);
  fe_sub(&F, &t, &E); // [2]
  fe_add(&G, &t, &E); // [2]
  fe_mul(&t, &A, &F);
  fe_mul(&r->x, &t, cross);
  fe_mul_by(&E, xx, CURVE_A);
  fe_sub(&E, yy, &E); // [2]
  fe_mul(&t, &A, &G);
  fe_mul(&r->y, &t, &E);
  fe_mul(&r->z, &F, &G);
}

// 10M + 1S + 1m_a + 1m_d.
OUTLINE void projective_add(point *r, const point *p, const point *q) {
  fe xx, yy, cross, all;
  edwards_products(&xx, &yy, &cross, p, q);
  fe_mul(&all, &xx, &yy);
  projective_finish_sum(r, p, q, &xx, &yy, &cross, &all);
}

// 11M + 1S + 1m_a + 1m_d.
OUTLINE void unified_add(point *r, const point *p, const point *q) {
  fe xx, yy, xy, yx, all;
  fe_mul(&xx, &p->x, &q->x);
  fe_mul(&yy, &p->y, &q->y);
  fe_mul(&xy, &p->x, &q->y);
  fe_mul(&yx, &p->y, &q->x);
  fe_mul(&all, &xy, &yx);
  fe_add(&xy, &xy, &yx); // [2]
  projective_finish_sum(r, p, q, &xx, &yy, &xy, &all);
}

OUTLINE void unified_double(point *r, const point *p) { unified_add(r, p, p); }

static const coordinates PROJECTIVE = {
    .twice = projective_double,
    .add = projective_add,
    .negate = edwards_negate,
    .normalize = homogeneous_normalize,
};

static const coordinates UNIFIED = {
    .twice = unified_double,
    .add = unified_add,
    .negate = edwards_negate,
    .normalize = homogeneous_normalize,
    .unified = true,
};
