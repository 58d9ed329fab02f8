// X25519 (RFC 7748). exchange/boundary.h describes the exports; a record is its x alone, and
// records and the secret are little-endian.
#include "curve/montgomery/ladder.h"
#include "curve/weierstrass/fixed_base.h"
#include "entry/exchange.h"

static fraction products[BATCH_CAPACITY / 2];

INLINE void clamp_secret(void) {
  secret[0] &= 0xf8;
  secret[FIELD_BYTES - 1] = (secret[FIELD_BYTES - 1] & 0x7f) | 0x40;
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

EXPORT(check_secret) status check_secret(void) { return STATUS_OK; }

// The fixed-base tables are those of the Weierstrass form of the curve, where x = u + A/3. Their
// generator is 8·G, and the clamped scalar over 8 lies in 1..n-1.
EXPORT(public_key) status public_key(void) {
  uint8_t eighth[FIELD_BYTES]; // big-endian
  clamp_secret();
  for (int i = 0; i < FIELD_BYTES; i++) {
    int above = i + 1 < FIELD_BYTES ? secret[i + 1] : 0;
    eighth[FIELD_BYTES - 1 - i] = (uint8_t)(secret[i] >> 3 | above << 5);
  }
  integer k;
  fe u, shift;
  integer_from_bytes(&k, eighth, FIELD_BYTES);
  multiply_base(&u, &k);
  fe_load(&shift, CURVE_SHIFT);
  fe_sub(&u, &u, &shift);
  write_u(records, &u, 1);
  return STATUS_OK;
}

EXPORT(multiply) status multiply(void) {
  fe u;
  clamp_secret();
  read_u(&u, records, records);
  ladder_multiply(&u, secret, &u);
  write_u(records, &u, 1);
  return records->tag;
}

EXPORT(multiply_batch) status multiply_batch(int count) {
  int pairs = (count + 1) / 2;
  use_records(count);
  clamp_secret();
  for (int i = 0; i < pairs; i++) {
    fe u;
    read_u(&u, &records[2 * i], &records[2 * i + 1 < count ? 2 * i + 1 : 2 * i]);
    ladder_multiply_lanes(&products[i], secret, &u);
  }
  divide_all(products, pairs);
  for (int i = 0; i < pairs; i++)
    write_u(&records[2 * i], &products[i].numerator, 2 * i + 1 < count ? 2 : 1);
  wipe(products, (size_t)pairs * sizeof *products);
  return STATUS_OK;
}

EXPORT(wipe) void wipe_all(void) { wipe_boundary(); }

#ifdef __wasm_relaxed_simd__
EXPORT(relaxed_is_sound) bool relaxed_is_sound(void) { return fe_fuses(); }
#endif
