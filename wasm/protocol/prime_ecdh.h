// ECDH on a prime curve of cofactor 1. Each product replaces its point.
#pragma once

#include "curve/secret_key.h"
#include "curve/weierstrass/batch_window.h"
#include "curve/weierstrass/codec.h"
#include "curve/weierstrass/fixed_base.h"
#include "curve/weierstrass/paired_window.h"

INLINE mask read_windowed_secret(windowed_scalar *windowed, const uint8_t *secret_key) {
  integer k;
  mask valid = read_secret_key(&k, secret_key);
  window_scalar(windowed, &k);
  return valid;
}

OUTLINE status multiply_record(record *point, const windowed_scalar *k, form to) {
  paired_affine p;
  status outcome = read_point(&p, point);
  if (outcome != STATUS_OK) return outcome;
  paired_multiply(&p, k, &p);
  write_point(point, &p, to);
  return STATUS_OK;
}

// An odd count leaves the last lane a copy of its neighbour.
OUTLINE void multiply_records(record *points, int count, const windowed_scalar *k, batch *work) {
  int pairs = (count + 1) / 2;
  for (int i = 0; i < pairs; i++) {
    record *first = &points[2 * i], *second = 2 * i + 1 < count ? first + 1 : first;
    status statuses[2];
    read_points(&work->sums[i], statuses, first, second);
    first->tag = (uint8_t)statuses[0];
    second->tag = (uint8_t)statuses[1];
  }
  batch_multiply(work, k, pairs);
  integer x[2];
  for (int i = 0; i < count; i++) {
    if (i % 2 == 0) fe_to_integers(x, &work->sums[i / 2].x);
    integer_to_bytes(points[i].x, FIELD_BYTES, &x[i % 2]);
  }
}

INLINE status ecdh_public_key(record *out, const uint8_t *secret_key, form to,
                              base_tables *tables) {
  integer k;
  paired_affine p;
  mask valid = read_secret_key(&k, secret_key);
  multiply_base(&p, &k, tables);
  write_point(out, &p, to);
  return status_of_secret(valid);
}

INLINE status ecdh_multiply(record *point, const uint8_t *secret_key, form to) {
  windowed_scalar k;
  mask valid = read_windowed_secret(&k, secret_key);
  return mask_select(valid, multiply_record(point, &k, to), STATUS_INVALID_SECRET_KEY);
}

// Gives each product in FORM_X, with its point's status for a tag. Returns that of the secret.
INLINE status ecdh_multiply_batch(record *points, int count, const uint8_t *secret_key,
                                  batch *work) {
  windowed_scalar k;
  mask valid = read_windowed_secret(&k, secret_key);
  if (count >= SMALLEST_BATCH) {
    multiply_records(points, count, &k, work);
  } else {
    for (int i = 0; i < count; i++)
      points[i].tag = (uint8_t)multiply_record(&points[i], &k, FORM_X);
  }
  return status_of_secret(valid);
}

INLINE status ecdh_convert(record *point, form to) {
  paired_affine p;
  status outcome = read_point(&p, point);
  write_point(point, &p, to);
  return outcome;
}
