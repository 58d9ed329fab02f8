// ECDH on a binary curve, one point at a time.
#pragma once

#include "curve/binary/codec.h"
#include "curve/binary/ladder.h"
#include "curve/secret_key.h"

// The secret, times the cofactor if asked: never a multiple of n, so no product is O.
typedef struct {
  integer k;
  int bits;
  status status;
} multiplier;

OUTLINE void read_multiplier(multiplier *r, const uint8_t *secret_key, bool cofactor) {
  r->status = status_of_secret(read_secret_key(&r->k, secret_key));
  r->bits = ORDER_BITS;
  if (cofactor) {
    integer_combine(&r->k, COFACTOR, &r->k, 0, &r->k, 0);
    r->bits += __builtin_ctz(COFACTOR);
  }
}

// Writes the product of the secret and a valid point, which it overwrites, to `out`.
OUTLINE status multiply_point(record *out, encoded_point *p, const uint8_t *secret_key, form to,
                              bool cofactor) {
  multiplier by;
  read_multiplier(&by, secret_key, cofactor);
  x_ladder ladder;
  binary_ladder(&ladder, &by.k, by.bits, &p->x);
  if (to == FORM_X) {
    fe_invert(&ladder.low.z, &ladder.low.z);
    fe_mul(&p->x, &ladder.low.x, &ladder.low.z);
  } else if (to == FORM_COLLAPSED) {
    change_form(p, FORM_COLLAPSED);
    p->bit ^= x_ladder_collapse(&p->x, &ladder, &p->x, fe_invert);
  } else {
    change_form(p, FORM_UNCOMPRESSED);
    x_ladder_recover(&p->x, &p->y, &ladder, &p->x, &p->y, fe_invert);
  }
  write_point(out, p, to);
  return by.status;
}

INLINE status ecdh_public_key(record *out, const uint8_t *secret_key, form to) {
  encoded_point generator;
  generator.form = FORM_UNCOMPRESSED;
  fe_load(&generator.x, GENERATOR_X);
  fe_load(&generator.y, GENERATOR_Y);
  return multiply_point(out, &generator, secret_key, to, false);
}

// The product replaces the point.
INLINE status ecdh_multiply(record *point, const uint8_t *secret_key, form to, bool cofactor) {
  encoded_point p;
  status outcome = read_valid_point(&p, point);
  return outcome == STATUS_OK ? multiply_point(point, &p, secret_key, to, cofactor) : outcome;
}

INLINE status ecdh_convert(record *point, form to) {
  encoded_point p;
  status outcome = read_valid_point(&p, point);
  if (outcome == STATUS_OK) write_point(point, &p, to);
  return outcome;
}
