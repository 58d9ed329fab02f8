// X25519 and X448 (RFC 7748), with h for the cofactor. A record is its x alone, and records and the
// secret key are little-endian. Each function clamps the secret key in place, and each product
// replaces its point.
#pragma once

#include "curve/montgomery/ladder.h"
#include "curve/record.h"
#include "curve/weierstrass/fixed_base.h"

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

// The fixed-base tables are those of the Weierstrass form of the curve, where x = u + A/3. Their
// generator is h·G. The key 4n has no public key: its product is the identity.
INLINE status xdh_public_key(record *out, uint8_t *secret_key, base_tables *tables) {
  integer k;
  fe u, shift;
  clamp(secret_key);
  mask valid = read_quotient(&k, secret_key);
  multiply_base(&u, &k, tables);
  fe_load(&shift, CURVE_SHIFT);
  fe_sub(&u, &u, &shift);
  write_u(out, &u, 1);
  return status_of_secret(valid);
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
