// ECDH on a binary curve, one point at a time.
#pragma once

#include "curve/binary/codec.h"
#include "curve/binary/multiply.h"
#include "curve/secret_key.h"

// The secret key, times the cofactor if asked: never a multiple of n, so no product is the
// identity.
OUTLINE status read_multiplier(multiplier *r, const uint8_t *secret_key, bool cofactor) {
  integer k;
  mask valid = read_secret_key(&k, secret_key);
  int factor = cofactor ? COFACTOR : 1;
  integer_combine(&k, factor, &k, 0, &k, 0);
  multiplier_of(r, &k, cofactor ? ORDER_BITS + __builtin_ctz(COFACTOR) : ORDER_BITS);
  return status_of_secret(valid);
}

// Writes the product of the secret and a valid point, which it overwrites, to `out`.
OUTLINE status multiply_point(record *out, encoded_point *p, const uint8_t *secret_key, form to,
                              bool cofactor) {
  multiplier k;
  status outcome = read_multiplier(&k, secret_key, cofactor);
  if (to == FORM_X) {
    fe denominator;
    multiply_x(p, &denominator, &k);
    fe_invert(&denominator, &denominator);
    fe_mul(&p->x, &p->x, &denominator);
  } else {
    multiply_whole(p, &k, to);
  }
  write_point(out, p, to);
  return outcome;
}

INLINE status ecdh_public_key(record *out, const uint8_t *secret_key, form to) {
  encoded_point generator;
  load_generator(&generator);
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
