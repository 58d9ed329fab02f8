// X25519 and X448 (RFC 7748), with h for the cofactor. A record is its x alone, and records and the
// secret key are little-endian. Each function clamps the secret key in place, and each product
// replaces its point.
#pragma once

#include "curve/montgomery/ladder.h"
#include "curve/record.h"
#include "curve/weierstrass/batch_fixed.h"
#include "curve/weierstrass/codec.h"

// In the last byte: the highest of FIELD_BITS bits, and all of those bits.
#define LAST_BYTE_TOP (1 << LADDER_TOP_BIT % 8)
#define LAST_BYTE_MASK (2 * LAST_BYTE_TOP - 1)

INLINE void clamp(uint8_t *secret_key) {
  secret_key[0] &= -(1 << COFACTOR_BITS);
  secret_key[FIELD_BYTES - 1] = (secret_key[FIELD_BYTES - 1] & LAST_BYTE_MASK) | LAST_BYTE_TOP;
}

// Bits beyond FIELD_BITS are ignored, and values from p up stand for their residues.
OUTLINE void read_u(fe *r, record *first, record *second) {
  record *in[2] = {first, second};
  integer values[2];
  for (int lane = 0; lane < 2; lane++) {
    uint8_t bytes[FIELD_BYTES];
    for (int i = 0; i < FIELD_BYTES; i++) bytes[i] = in[lane]->x[FIELD_BYTES - 1 - i];
    bytes[0] &= LAST_BYTE_MASK;
    integer_from_bytes(&values[lane], bytes, FIELD_BYTES);
  }
  fe_from_integers(r, values);
}

// Writes the first `lanes` lanes, each with its status as its tag. A clamped scalar is a multiple
// of the cofactors of the curve and its twist, so points of low order give zero. No others do,
// unless the scalar is a multiple of the curve's or the twist's large prime, as only X448's 4n is.
OUTLINE void write_u(record *out, const fe *u, int lanes) {
  integer values[2];
  fe_to_integers(values, u);
  for (int lane = 0; lane < lanes; lane++) {
    integer_to_bytes(out[lane].x, FIELD_BYTES, &values[lane]);
    reverse_bytes(out[lane].x, FIELD_BYTES);
    out[lane].tag = integer_is_zero(&values[lane]) & STATUS_LOW_ORDER;
  }
}

// Reads k = (a clamped secret key / h) modulo n, and tells whether that is not zero. If it is, k is
// 1. The quotient is below n on X25519. On X448 it is below 2n, and n itself for the key 4n.
OUTLINE mask read_quotient(integer *k, const uint8_t *secret_key) {
  uint8_t quotient[FIELD_BYTES]; // big-endian
  for (int i = 0; i < FIELD_BYTES; i++) {
    int above = i + 1 < FIELD_BYTES ? secret_key[i + 1] : 0;
    quotient[FIELD_BYTES - 1 - i] = (uint8_t)((above << 8 | secret_key[i]) >> COFACTOR_BITS);
  }
  integer_from_bytes(k, quotient, FIELD_BYTES);
  integer_subtract_if(k, ~integer_is_less(k, &GROUP_ORDER), &GROUP_ORDER);
  mask valid = ~integer_is_zero(k);
  integer_keep_if(k, valid, 1);
  return valid;
}

// Fixed-base tables are those of the Weierstrass form of the curve, where x = u + A/3. They hold
// the multiples of h·P, which has order n, and are multiplied by the quotient. This writes the
// first `lanes` of such products, from their x.
OUTLINE void write_x(record *out, const fe *x, int lanes) {
  fe u;
  fe_load(&u, CURVE_SHIFT);
  fe_sub(&u, x, &u);
  write_u(out, &u, lanes);
}

// With the generator's tables this gives a public key, and with a peer's the shared secret. The key
// 4n has neither: its product is the identity.
OUTLINE status xdh_multiply_fixed(record *out, uint8_t *secret_key, const point_tables *tables) {
  integer k;
  paired_point product;
  paired_affine p;
  clamp(secret_key);
  mask valid = read_quotient(&k, secret_key);
  multiply_fixed(&product, &k, tables);
  paired_to_affine(&p, &product);
  write_x(out, &p, 1);
  return status_of_secret(valid);
}

// The same for the secret key in the x of each record. Each product has that key's status for a
// tag.
OUTLINE void xdh_multiply_fixed_batch(record *keys, int count, const point_tables *tables,
                                      batch *work, fixed_scalar *scalars) {
  if (count < SMALLEST_FIXED_BATCH) {
    for (int i = 0; i < count; i++)
      keys[i].tag = (uint8_t)xdh_multiply_fixed(&keys[i], keys[i].x, tables);
    return;
  }
  for (int i = 0; i < count; i++) {
    integer k;
    clamp(keys[i].x);
    keys[i].tag = (uint8_t)status_of_secret(read_quotient(&k, keys[i].x));
    fix_scalar(&scalars[i], &k);
  }
  batch_multiply_fixed(work, scalars, count, tables);
  for (int i = 0; i < count; i += 2) {
    record products[2];
    write_x(products, &work->sums[i / 2].x, 2);
    for (int lane = 0; lane < 2 && i + lane < count; lane++)
      for (int byte = 0; byte < FIELD_BYTES; byte++)
        keys[i + lane].x[byte] = products[lane].x[byte];
  }
}

// Whether root² = square, in lane 0.
OUTLINE bool is_root_var(const fe *root, const fe *square) {
  fe difference;
  mask is_zero[2];
  fe_sqr(&difference, root);
  fe_sub(&difference, &difference, square);
  fe_zero_lanes(is_zero, &difference);
  return is_zero[0];
}

// Builds the tables of a peer. Points of the twist and of low order have none: the ladder is for
// those. Either y serves, since a point and its negative give the same u.
INLINE status xdh_prepare_var(point_tables *tables, record *peer, batch *work) {
  fe x, y, square, t;
  read_u(&x, peer, peer);
  fe_load(&t, CURVE_SHIFT);
  fe_add(&x, &x, &t);
  fe_shrink(&x, &x);
  curve_equation(&square, &x);
  fe_power(&y, &square, &ROOT_EXPONENT);
  fe_load(&t, ROOT_CORRECTION);
  if (!is_root_var(&y, &square)) fe_mul(&y, &y, &t);
  if (!is_root_var(&y, &square)) return STATUS_NO_TABLES;

  paired_affine p;
  paired_point multiple;
  mask is_identity[2];
  fe_pair(&p, &x, 0, &y, 1);
  paired_from_affine(&multiple, &p);
  for (int i = 0; i < COFACTOR_BITS; i++) paired_double(&multiple);
  fe_zero_lanes(is_identity, &multiple.z);
  if (is_identity[1]) return STATUS_NO_TABLES;
  paired_to_affine(&p, &multiple);
  build_tables(tables, &p, work);
  return STATUS_OK;
}

// Fails just where RFC 7748's function gives zero, and blames the secret key if that is 4n.
INLINE status xdh_multiply(record *point, uint8_t *secret_key) {
  integer k;
  fe u;
  clamp(secret_key);
  read_u(&u, point, point);
  ladder_multiply(&u, secret_key, &u);
  write_u(point, &u, 1);
  mask is_blameless = read_quotient(&k, secret_key) | mask_if_zero(point->tag);
  return mask_select(is_blameless, point->tag, STATUS_INVALID_SECRET_KEY);
}

// Each tag becomes its point's status. `products` is a work area with room for every two points.
INLINE void xdh_multiply_batch(record *points, int count, uint8_t *secret_key, fraction *products) {
  int pairs = (count + 1) / 2;
  clamp(secret_key);
  for (int i = 0; i < pairs; i++) {
    fe u;
    read_u(&u, &points[2 * i], &points[2 * i + 1 < count ? 2 * i + 1 : 2 * i]);
    ladder_multiply_lanes(&products[i], secret_key, &u);
  }
  divide_all(products, pairs);
  for (int i = 0; i < pairs; i++)
    write_u(&points[2 * i], &products[i].numerator, 2 * i + 1 < count ? 2 : 1);
}
