// Reading, validating and writing the points of a prime curve. The cofactor is 1, so a point on
// the curve is in the group, and no record can spell the identity.
#pragma once

#include "curve/record.h"
#include "curve/weierstrass/batch_affine.h"
#include "curve/weierstrass/isomorphism.h"

// p = 3 modulo 4, so a square raised to (p + 1)/4 is one of its roots.
static const integer ROOT_EXPONENT = {ROOT_EXPONENT_DIGITS};

// Tells whether the bytes are below p. If not, r is zero.
OUTLINE mask read_coordinate(integer *r, const uint8_t *bytes) {
  integer_from_bytes(r, bytes, FIELD_BYTES);
  mask in_range = integer_is_less(r, &MODULUS);
  integer_keep_if(r, in_range, 0);
  return in_range;
}

// Reads the x of a record into each lane, and tells whether it is below p.
OUTLINE void read_x(fe *x, mask in_range[2], const record *first, const record *second) {
  integer values[2];
  in_range[0] = read_coordinate(&values[0], first->x);
  in_range[1] = read_coordinate(&values[1], second->x);
  fe_from_integers(x, values);
  map_x(x);
}

INLINE status status_of_point(mask in_range, mask on_curve) {
  return mask_select(in_range, ~on_curve & STATUS_NOT_ON_CURVE, STATUS_OUT_OF_RANGE);
}

// r = x³ + ax + b, of magnitude 2, which is y² if x belongs to a point. r may not be x.
OUTLINE void curve_equation(fe *r, const fe *x) {
  fe t;
  fe_sqr(r, x);
  cold_load(&t, CURVE_A);
  cold_add(r, r, &t);
  fe_mul(r, r, x);
  cold_load(&t, CURVE_B);
  cold_add(r, r, &t);
}

// Reads a record into each lane, with its status. An invalid one reads as the generator, so that
// it can do no harm to the others in a batch.
OUTLINE void read_points(lane_points *r, status statuses[2], const record *first,
                         const record *second) {
  const record *in[2] = {first, second};
  integer y[2];
  mask in_range[2], on_curve[2];
  read_x(&r->x, in_range, first, second);

  fe right, t;
  curve_equation(&right, &r->x);
  if (first->tag != FORM_UNCOMPRESSED || second->tag != FORM_UNCOMPRESSED) {
    fe_power(&t, &right, &ROOT_EXPONENT);
    unmap_y(&t); // the tag gives the parity of the y that was not mapped
    fe_to_integers(y, &t);
  }
  for (int lane = 0; lane < 2; lane++) {
    if (in[lane]->tag == FORM_UNCOMPRESSED) {
      in_range[lane] &= read_coordinate(&y[lane], in[lane]->y);
    } else {
      mask wrong_parity = mask_if_odd((uint32_t)y[lane].digit[0] ^ in[lane]->tag);
      integer_negate_mod_if(&y[lane], wrong_parity, &MODULUS);
    }
  }
  fe_from_integers(&r->y, y);
  map_y(&r->y);
  fe_sqr(&t, &r->y);
  cold_sub(&t, &t, &right);
  fe_zero_lanes(on_curve, &t);

  mask invalid[2];
  for (int lane = 0; lane < 2; lane++) {
    invalid[lane] = ~(in_range[lane] & on_curve[lane]);
    statuses[lane] = status_of_point(in_range[lane], on_curve[lane]);
  }
  cold_load(&t, CURVE_GX);
  replace_lanes(&r->x, invalid, &t);
  cold_load(&t, CURVE_GY);
  replace_lanes(&r->y, invalid, &t);
}

// Reads one record as (x | y).
OUTLINE status read_point(fe *xy, const record *in) {
  lane_points both;
  status statuses[2];
  read_points(&both, statuses, in, in);
  cold_pair(xy, &both.x, 0, &both.y, 1);
  return statuses[0];
}

// Writes (x | y). The forms differ only in their tag, and in how much the caller reads.
OUTLINE void write_point(record *out, const fe *xy, form to) {
  integer values[2];
  fe room;
  fe_to_integers(values, unmapped_point(&room, xy));
  integer_to_bytes(out->x, FIELD_BYTES, &values[0]);
  integer_to_bytes(out->y, FIELD_BYTES, &values[1]);
  out->tag = (uint8_t)(to | ((to == FORM_COMPRESSED) & values[1].digit[0]));
}

// Writes one of many results, whose tag is its status, plus TAG_ODD for the sign of a compressed y.
OUTLINE void write_result(record *out, const fe *xy, form to, status outcome) {
  write_point(out, xy, to);
  out->tag = (uint8_t)(outcome | (out->tag & 1) * TAG_ODD);
}
