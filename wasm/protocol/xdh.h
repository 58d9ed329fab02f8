// X25519 (RFC 7748). A record is its x alone, and records and the secret key are little-endian.
// Each function clamps the secret key in place, and each product replaces its point.
#pragma once

#include "curve/montgomery/ladder.h"
#include "curve/record.h"
#include "curve/weierstrass/fixed_base.h"

INLINE void clamp(uint8_t *secret_key) {
  secret_key[0] &= 0xf8;
  secret_key[FIELD_BYTES - 1] = (secret_key[FIELD_BYTES - 1] & 0x7f) | 0x40;
}

// The top bit is ignored, and values from p up stand for their residues.
OUTLINE void read_u(fe *r, record *first, record *second) {
  record *in[2] = {first, second};
  integer values[2];
  for (int lane = 0; lane < 2; lane++) {
    uint8_t bytes[FIELD_BYTES];
    for (int i = 0; i < FIELD_BYTES; i++) bytes[i] = in[lane]->x[FIELD_BYTES - 1 - i];
    bytes[0] &= 0x7f;
    integer_from_bytes(&values[lane], bytes, FIELD_BYTES);
  }
  fe_from_integers(r, values);
}

// Writes the first `lanes` lanes, each with its status as its tag. A clamped scalar is a multiple
// of the cofactor and of neither large prime, so a product is zero just for points of low order.
OUTLINE void write_u(record *out, const fe *u, int lanes) {
  integer values[2];
  fe_to_integers(values, u);
  for (int lane = 0; lane < lanes; lane++) {
    integer_to_bytes(out[lane].x, FIELD_BYTES, &values[lane]);
    reverse_bytes(out[lane].x, FIELD_BYTES);
    out[lane].tag = integer_is_zero(&values[lane]) & STATUS_LOW_ORDER;
  }
}

// The fixed-base tables are those of the Weierstrass form of the curve, where x = u + A/3. Their
// generator is 8·G, and the clamped scalar over 8 lies in 1..n-1.
INLINE void xdh_public_key(record *out, uint8_t *secret_key, base_tables *tables) {
  uint8_t eighth[FIELD_BYTES]; // big-endian
  clamp(secret_key);
  for (int i = 0; i < FIELD_BYTES; i++) {
    int above = i + 1 < FIELD_BYTES ? secret_key[i + 1] : 0;
    eighth[FIELD_BYTES - 1 - i] = (uint8_t)(secret_key[i] >> 3 | above << 5);
  }
  integer k;
  fe u, shift;
  integer_from_bytes(&k, eighth, FIELD_BYTES);
  multiply_base(&u, &k, tables);
  fe_load(&shift, CURVE_SHIFT);
  fe_sub(&u, &u, &shift);
  write_u(out, &u, 1);
}

INLINE status xdh_multiply(record *point, uint8_t *secret_key) {
  fe u;
  clamp(secret_key);
  read_u(&u, point, point);
  ladder_multiply(&u, secret_key, &u);
  write_u(point, &u, 1);
  return point->tag;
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
