// Two running sums of affine points, one in each lane, for a run of additions with no doubling.
//
// That takes as many products as one sum spread over both lanes would. But here no product needs
// the one just before it, so the processor overlaps them. Magnitudes are in brackets.
#pragma once

#include "curve/weierstrass/batch_affine.h"
#include "curve/weierstrass/paired_jacobian.h"

// The points (X/Z², Y/Z³), with those powers of Z in place of Z.
typedef struct {
  fe x, y;    // [3], [2]
  fe zz, zzz; // [1]
} lane_sums;

INLINE void lane_sums_start(lane_sums *r, const lane_points *p) {
  cold_copy(&r->x, &p->x);
  cold_copy(&r->y, &p->y);
  cold_load(&r->zz, FE_ONE);
  cold_load(&r->zzz, FE_ONE);
}

// p += q, by the formula of co_z_add once q is over the Z of p. In each lane the two must differ in
// x. 8M + 2S.
OUTLINE void lane_sums_add(lane_sums *p, const lane_points *q) {
  fe x2, y2, h, r, hh, rr, v, w;
  fe_mul(&x2, &q->x, &p->zz);
  fe_mul(&y2, &q->y, &p->zzz);
  fe_sub(&h, &x2, &p->x); // [4]
  fe_sqr(&hh, &h);
  fe_sub(&r, &y2, &p->y); // [3]
  fe_sqr(&rr, &r);
  fe_mul(&v, &p->x, &hh);
  fe_mul(&w, &x2, &hh);
  fe_mul(&p->zz, &p->zz, &hh);

  fe hhh, x3, run;
  fe_sub(&hhh, &w, &v); // [2]
  fe_sub(&x3, &rr, &v);
  fe_sub(&x3, &x3, &w);  // [3]
  fe_sub(&run, &v, &x3); // [4]
  limit_magnitude(&x3);
  fe_copy(&p->x, &x3);
  fe_mul(&p->y, &p->y, &hhh);
  fe_mul(&run, &r, &run);
  fe_mul(&p->zzz, &p->zzz, &hhh);
  cold_sub(&p->y, &run, &p->y);
}

// r = the sum of the two lanes, which must differ in x.
INLINE void lane_sums_total(paired_point *r, const lane_sums *p) {
  fe first, second, first_powers, second_powers, gap;
  transpose(&first, &second, &p->x, &p->y);
  transpose(&first_powers, &second_powers, &p->zz, &p->zzz);
  fe_mul(&first, &first, &second_powers);
  fe_mul(&second, &second, &first_powers);
  cold_sub(&gap, &second, &first);
  co_z_add(&r->xy, &first, &second, &gap);

  // Two products give the sum's (Z² | Z³), but nothing gives its Z. So two more rescale X and Y to
  // other coordinates of the same point, for which that Z³ is the Z.
  fe_mul(&r->z, &first_powers, &second_powers);
  fe_mul(&r->z, &r->z, &gap);
  fe_sqr(&gap, &r->z);
  fe_mul(&r->xy, &r->xy, &gap);
}
