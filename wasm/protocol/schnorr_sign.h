// Signing by BIP-340, in constant time.
//
// The message is hashed twice and may have any length, so signing takes three steps:
// schnorr_begin, schnorr_commit and schnorr_end. Between each two, the caller absorbs the message
// into the signer's hash. It must be the same message both times: two challenges for one nonce
// would give the key away.
#pragma once

#include "curve/secret_key.h"
#include "curve/weierstrass/codec.h"
#include "curve/weierstrass/fixed_base.h"
#include "protocol/schnorr_hash.h"

// A signature in progress. All of it is secret.
typedef struct {
  sha256 hash;
  integer key, nonce; // each with the sign that makes the y of its multiple of G even
  uint8_t public_key[FIELD_BYTES];
  mask key_is_valid, nonce_is_zero;
} schnorr_signer;

// Writes the x of k·G for k in 1..n-1, and negates k if the y is odd.
OUTLINE void x_only_multiple(uint8_t x[FIELD_BYTES], integer *k, base_tables *tables) {
  paired_affine point;
  record written;
  multiply_base(&point, k, tables);
  write_point(&written, &point, FORM_COMPRESSED);
  copy_field_bytes(x, written.x);
  scalar_negate_if(k, mask_if_odd(written.tag));
}

INLINE status schnorr_public_key(uint8_t public_key[FIELD_BYTES], const uint8_t *secret_key,
                                 base_tables *tables) {
  integer key;
  mask valid = read_secret_key(&key, secret_key);
  x_only_multiple(public_key, &key, tables);
  return status_of_secret(valid);
}

// Reads the key, and begins the hash that gives the nonce.
INLINE void schnorr_begin(schnorr_signer *signer, const uint8_t *secret_key,
                          const uint8_t auxiliary[SHA256_BYTES], base_tables *tables) {
  signer->key_is_valid = read_secret_key(&signer->key, secret_key);
  x_only_multiple(signer->public_key, &signer->key, tables);

  uint8_t pad[SHA256_BYTES], masked_key[FIELD_BYTES];
  begin_tagged_hash(&signer->hash, TAG_STATE_AUX);
  sha256_absorb(&signer->hash, auxiliary, SHA256_BYTES);
  sha256_end(pad, &signer->hash);
  integer_to_bytes(masked_key, FIELD_BYTES, &signer->key);
  for (int i = 0; i < FIELD_BYTES; i++) masked_key[i] ^= pad[i];

  begin_tagged_hash(&signer->hash, TAG_STATE_NONCE);
  sha256_absorb(&signer->hash, masked_key, FIELD_BYTES);
  sha256_absorb(&signer->hash, signer->public_key, FIELD_BYTES);
}

// Takes the nonce from the hash, writes r, and begins the hash that gives the challenge.
INLINE void schnorr_commit(signature *out, schnorr_signer *signer, base_tables *tables) {
  end_hash_as_scalar(&signer->nonce, &signer->hash);
  signer->nonce_is_zero = integer_is_zero(&signer->nonce);
  integer_keep_if(&signer->nonce, ~signer->nonce_is_zero, 1);
  x_only_multiple(out->r, &signer->nonce, tables);
  begin_challenge(&signer->hash, out->r, signer->public_key);
}

// Writes s = nonce + challenge·key. A nonce of zero was replaced by 1, which anyone could guess, so
// s is then zero.
INLINE status schnorr_end(signature *out, schnorr_signer *signer) {
  integer s;
  end_hash_as_scalar(&s, &signer->hash);
  scalar_multiply(&s, &s, &signer->key);
  scalar_add(&s, &s, &signer->nonce);
  integer_keep_if(&s, ~signer->nonce_is_zero, 0);
  integer_to_bytes(out->s, FIELD_BYTES, &s);
  return mask_select(signer->key_is_valid, signer->nonce_is_zero & STATUS_ZERO_NONCE,
                     STATUS_INVALID_SECRET_KEY);
}
