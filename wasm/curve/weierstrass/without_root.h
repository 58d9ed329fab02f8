// The x of k·P from the x of P alone, with no square root to find y.
//
// Let g = x³ + ax + b, which is y². Multiplying coordinates by y² and y³ maps the curve to the
// isomorphic y² = x³ + ag²·x + bg³, and P to the image (xg, g²), in which y no longer appears. The
// product is formed there, and its x is divided by g. That g is a square at all, so that P is on
// the curve and not on its twist, is checked by Jacobi's symbol.
//
// No formula uses b, and only doublings use a. So with a = 0 nothing else changes. With a = -3, a
// Jacobian point holds (W | Z) in place of (· | Z), where W = gZ² stands in a doubling for Z².
#pragma once

#include "curve/weierstrass/codec.h"
#include "curve/weierstrass/paired_window.h"
#include "integer/jacobi_var.h"

_Static_assert(CURVE_A_IS_ZERO || CURVE_A_IS_MINUS_3, "no doubling here for any other a");

// Reads the x of a public record into each lane, as its image and its g, with its status. An
// invalid one reads as the generator.
OUTLINE void read_images_var(lane_points *images, fe *g, status statuses[2], const record *first,
                             const record *second) {
  fe x, generator;
  integer values[2];
  mask in_range[2], invalid[2];
  read_x(&x, in_range, first, second);
  curve_equation(g, &x);
  fe_to_integers(values, g);
  bool is_square = false;
  for (int lane = 0; lane < 2; lane++) {
    if (lane == 0 || second != first) is_square = integer_is_square_var(&values[lane], &MODULUS);
    statuses[lane] = status_of_point(in_range[lane], -is_square);
    invalid[lane] = ~(in_range[lane] & -is_square);
  }
  if (invalid[0] | invalid[1]) {
    cold_load(&generator, CURVE_GX);
    replace_lanes(&x, invalid, &generator);
    curve_equation(g, &x);
  }
  fe_mul(&images->x, &x, g);
  fe_sqr(&images->y, g);
}

// r = a, on the curve whose a is -3g².
OUTLINE void image_from_affine(paired_point *r, const paired_affine *a, const fe *g) {
  paired_from_affine(r, a);
  cold_pair(&r->z, g, 1, &r->z, 1);
}

// paired_double_times, with B = 3(X - W)(X + W) and W3 = 4Y²W. Each doubling costs 3M + 1S.
OUTLINE void image_double_times(paired_point *p, int times) {
  for (int i = 0; i < times; i++) {
    fe left, right, squares, scaled, terms;
    fe_scale_lanes(&right, &p->z, 1, 0);
    fe_sub(&left, &p->xy, &right);       // (X - W | Y) [4 | 3]
    fe_add(&right, &p->xy, &right);      // (X + W | Y) [4 | 3]
    fe_mul_hot(&squares, &left, &right); // (B/3 | Y²)

    fe_pair(&left, &p->z, 0, &p->xy, 0);
    fe_pair(&right, &squares, 1, &squares, 1);
    fe_scale(&right, &right, 4);
    fe_mul_hot(&scaled, &left, &right); // (W3 | 4XY²)

    fe_pair(&terms, &squares, 0, &scaled, 1);
    finish_doubling(p, &terms, &squares);
    fe_pair(&p->z, &scaled, 0, &p->z, 1);
  }
}

// p += q, as in paired_add, with W3 = WH². 5M + 2S.
INLINE void image_add(paired_point *p, const paired_affine *q) {
  fe w, gap;
  cold_copy(&w, &p->z);
  paired_add_leaving_gap(p, q, &gap);
  fe_mul(&w, &w, &gap);
  fe_pair(&p->z, &w, 0, &p->z, 1);
}

// paired_product on the curve whose a is -3g². The table stays over its one Z, which makes its
// entries affine points of yet another such curve, and that Z joins the sum's own at the end.
INLINE void image_product(paired_point *sum, const windowed_scalar *k, const paired_affine *image,
                          const fe *g) {
  paired_table table;
  paired_point twice;
  fe table_z, table_g, entry;
  image_from_affine(&twice, image, g);
  image_double_times(&twice, 1);
  table_from_double(&table, &table_z, image, &twice);
  fe_sqr(&table_g, &table_z);
  fe_mul(&table_g, &table_g, g);

  table_read(&entry, &table, k->coefficient[0][WINDOWS - 1]);
  image_from_affine(sum, &entry, &table_g);
  for (int window = WINDOWS - 2; window >= 0; window--) {
    image_double_times(sum, WINDOW_BITS);
    table_read(&entry, &table, k->coefficient[0][window]);
    if (window > 0) image_add(sum, &entry);
  }
  image_from_affine(&twice, &entry, &table_g);
  image_double_times(&twice, 1);
  paired_add_or_take(sum, &entry, &twice);
  fe_mul(&sum->z, &sum->z, &table_z);
}

// Lane 0 of r = the x of k·P for the P of a public record, unless that is invalid. The time depends
// on the record, and not on k.
OUTLINE status multiply_without_root(fe *r, const windowed_scalar *k, const record *point) {
  lane_points both;
  fe g;
  status statuses[2];
  read_images_var(&both, &g, statuses, point, point);
  cold_pair(r, &both.x, 0, &both.y, 1);
  if (statuses[0] != STATUS_OK) return statuses[0];
  paired_point product;
  if (CURVE_A_IS_ZERO)
    paired_product(&product, k, r);
  else
    image_product(&product, k, r, &g);
  fe_mul(&product.z, &product.z, &g); // X/(gZ²) is g·X/(gZ)²
  paired_to_affine(r, &product);
  fe_mul(r, r, &g);
  return STATUS_OK;
}
