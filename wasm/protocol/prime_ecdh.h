// ECDH on a prime curve of cofactor 1. Each product replaces its point.
#pragma once

#include "curve/secret_key.h"
#include "curve/weierstrass/batch_fixed.h"
#include "curve/weierstrass/batch_window.h"
#include "curve/weierstrass/codec.h"
#include "curve/weierstrass/without_root.h"

INLINE mask read_windowed_secret(windowed_scalar *windowed, const uint8_t *secret_key) {
  integer k;
  mask valid = read_secret_key(&k, secret_key);
  window_scalar(windowed, &k);
  return valid;
}

// Whether the square root that gives y can be spared, on the way to a product in the form `to`.
INLINE bool spares_root(const record *point, form to) {
  return to == FORM_X && point->tag != FORM_UNCOMPRESSED;
}

// Reads each of the records into one of the batch's sums, and sets its tag to its status. An odd
// count leaves the last lane a copy of its neighbour. Where `to` is FORM_X the points must be
// public, and the sums may be their images. Returns whether any is one.
INLINE bool read_records(batch *b, record *points, int count, form to) {
  bool has_images = false;
  for (int i = 0; 2 * i < count; i++) {
    record *first = &points[2 * i], *second = 2 * i + 1 < count ? first + 1 : first;
    status statuses[2];
    if (spares_root(first, to) && spares_root(second, to)) {
      read_images_var(&b->sums[i], &b->g[i], statuses, first, second);
      has_images = true;
    } else {
      read_points(&b->sums[i], statuses, first, second);
      cold_load(&b->g[i], FE_ONE);
    }
    first->tag = (uint8_t)statuses[0];
    second->tag = (uint8_t)statuses[1];
  }
  return has_images;
}

// batch_multiply, for sums that may be images. Their products have the right x, and no right y.
INLINE void multiply_sums(batch *b, const windowed_scalar *k, int pairs, bool has_images,
                          lane_table *tables) {
  const fe *own_a = has_images ? b->a : NULL;
  for (int i = 0; i < pairs && own_a_of(own_a, i); i++) {
    fe square;
    fe_sqr(&square, &b->g[i]);
    cold_load(&b->a[i], CURVE_A);
    fe_mul(&b->a[i], &b->a[i], &square);
  }
  batch_multiply(b, k, pairs, own_a, tables);
  if (!has_images) return;
  for (int i = 0; i < pairs; i++) {
    cold_copy(&b->slopes[i].numerator, &b->sums[i].x);
    cold_copy(&b->slopes[i].denominator, &b->g[i]);
  }
  divide_all(b->slopes, pairs);
  for (int i = 0; i < pairs; i++) cold_copy(&b->sums[i].x, &b->slopes[i].numerator);
}

// Writes the batch's sums as results. Each record's tag must be its status already.
OUTLINE void write_records(record *out, const batch *b, int count, form to) {
  for (int i = 0; i < count; i++) {
    paired_affine p;
    batch_take(&p, b, i);
    write_result(&out[i], &p, to, out[i].tag);
  }
}

// r = k times the record's point, unless that is invalid.
INLINE status multiply_record(paired_affine *r, const windowed_scalar *k, const record *point) {
  status outcome = read_point(r, point);
  if (outcome == STATUS_OK) paired_multiply(r, k, r);
  return outcome;
}

// multiply_record for a peer's public key. In FORM_X the y of the product may be wrong.
OUTLINE status multiply_peer(paired_affine *r, const windowed_scalar *k, const record *peer,
                             form to) {
  return spares_root(peer, to) ? multiply_without_root(r, k, peer) : multiply_record(r, k, peer);
}

INLINE status ecdh_multiply(record *point, const uint8_t *secret_key, form to) {
  windowed_scalar k;
  paired_affine product;
  mask valid = read_windowed_secret(&k, secret_key);
  status outcome = multiply_peer(&product, &k, point, to);
  write_point(point, &product, to);
  return mask_select(valid, outcome, STATUS_INVALID_SECRET_KEY);
}

// Gives each product with its point's status for a tag, and returns the status of the secret.
OUTLINE status ecdh_multiply_batch(record *points, int count, const uint8_t *secret_key, form to,
                                   batch *work, lane_table *tables) {
  windowed_scalar k;
  mask valid = read_windowed_secret(&k, secret_key);
  if (count >= SMALLEST_BATCH) {
    bool has_images = read_records(work, points, count, to);
    multiply_sums(work, &k, (count + 1) / 2, has_images, tables);
    write_records(points, work, count, to);
  } else {
    for (int i = 0; i < count; i++) {
      paired_affine product;
      status outcome = multiply_peer(&product, &k, &points[i], to);
      write_result(&points[i], &product, to, outcome);
    }
  }
  return status_of_secret(valid);
}

// r = the secret key times the point whose tables these are.
OUTLINE status multiply_secret(paired_affine *r, const uint8_t *secret_key,
                               const point_tables *tables) {
  integer k;
  paired_point product;
  mask valid = read_secret_key(&k, secret_key);
  multiply_fixed(&product, &k, tables);
  paired_to_affine(r, &product);
  return status_of_secret(valid);
}

// With the generator's tables this gives a public key, and with a peer's the shared point.
OUTLINE status ecdh_multiply_fixed(record *out, const uint8_t *secret_key, form to,
                                   const point_tables *tables) {
  paired_affine product;
  status outcome = multiply_secret(&product, secret_key, tables);
  write_point(out, &product, to);
  return outcome;
}

// The same for the secret key in the x of each record. Each product has that key's status for a
// tag.
OUTLINE void ecdh_multiply_fixed_batch(record *keys, int count, form to, const point_tables *tables,
                                       batch *work, fixed_scalar *scalars) {
  if (count >= SMALLEST_FIXED_BATCH) {
    for (int i = 0; i < count; i++) {
      integer k;
      keys[i].tag = (uint8_t)status_of_secret(read_secret_key(&k, keys[i].x));
      fix_scalar(&scalars[i], &k);
    }
    batch_multiply_fixed(work, scalars, count, tables);
    write_records(keys, work, count, to);
  } else {
    for (int i = 0; i < count; i++) {
      paired_affine product;
      status outcome = multiply_secret(&product, keys[i].x, tables);
      write_result(&keys[i], &product, to, outcome);
    }
  }
}

// Builds the tables of a peer's public key, unless that is invalid.
INLINE status ecdh_prepare(point_tables *tables, const record *peer, batch *work) {
  paired_affine p;
  status outcome = read_point(&p, peer);
  if (outcome == STATUS_OK) build_tables(tables, &p, work);
  return outcome;
}

INLINE status ecdh_convert(record *point, form to) {
  paired_affine p;
  status outcome = read_point(&p, point);
  write_point(point, &p, to);
  return outcome;
}
