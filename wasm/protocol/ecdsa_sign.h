// Signing by ECDSA (SEC 1, section 4.1.3) with deterministic nonces and low s, in constant time.
#pragma once

#include "base/declassify.h"
#include "curve/secret_key.h"
#include "curve/weierstrass/fixed_base.h"
#include "protocol/ecdsa_nonce.h"
#include "scalar/arithmetic.h"

// The recovery id says which point R = nonce·G the signature stands for: bit 0 whether its y is
// odd, and bit 1 whether its x is r + n and not r.
typedef struct {
  signature signature;
  uint8_t recovery_id;
} recoverable_signature;

// Signs with one candidate for the nonce, and tells whether it would do: it must be in 1..n-1, and
// neither r nor s may be zero.
INLINE mask ecdsa_try_nonce(recoverable_signature *out, const integer *key, const integer *hash,
                            const uint8_t *candidate, base_tables *tables) {
  integer nonce, xy[2], r, s;
  paired_affine point;
  mask in_range = read_secret_key(&nonce, candidate);
  multiply_base(&point, &nonce, tables);
  fe_to_integers(xy, &point);
  scalar_reduce(&r, &xy[0]);

  scalar_multiply(&s, &r, key);
  scalar_add(&s, &s, hash);
  scalar_invert(&nonce, &nonce);
  scalar_multiply(&s, &s, &nonce); // (hash + r·key)/nonce

  // -s is the signature that the negated nonce gives, whose R has the other y.
  mask is_high = scalar_is_high(&s);
  scalar_negate_if(&s, is_high);
  mask y_is_odd = integer_is_odd(&xy[1]) ^ is_high;
  out->recovery_id = (uint8_t)((y_is_odd & 1) | (~integer_is_less(&xy[0], &GROUP_ORDER) & 2));
  integer_to_bytes(out->signature.r, FIELD_BYTES, &r);
  integer_to_bytes(out->signature.s, FIELD_BYTES, &s);
  return in_range & ~integer_is_zero(&r) & ~integer_is_zero(&s);
}

// Signs a hash of FIELD_BYTES bytes. `extra` is 32 more bytes for the nonce, or NULL.
INLINE status ecdsa_sign(recoverable_signature *out, const uint8_t *secret_key,
                         const uint8_t *message_hash, const uint8_t *extra, base_tables *tables) {
  integer key, hash;
  mask valid = read_secret_key(&key, secret_key);
  scalar_reduce_bytes(&hash, message_hash, FIELD_BYTES);
  nonce_generator nonces;
  begin_nonces(&nonces, &key, &hash, extra);
  for (;;) {
    mask is_done = ecdsa_try_nonce(out, &key, &hash, next_nonce(&nonces), tables);
    DECLASSIFY(&is_done, sizeof is_done,
               "a rejected candidate, one in 2^127 on secp256k1, says nothing of the next");
    if (is_done) return status_of_secret(valid);
    reject_nonce(&nonces);
  }
}
