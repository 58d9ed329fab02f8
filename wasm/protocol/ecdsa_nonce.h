// The nonces of RFC 6979, section 3.2, from HMAC-SHA-256, in constant time. The RFC's bit strings
// are taken as FIELD_BYTES whole bytes, which is exact where n has 256 bits.
#pragma once

#include "hash/sha256_hmac.h"
#include "protocol/signature.h"

// The RFC's K, and its V followed by what else enters an update of K. All of it is secret.
typedef struct {
  uint8_t key[SHA256_BYTES];
  struct nonce_input {
    uint8_t value[SHA256_BYTES], separator;
    uint8_t secret_key[FIELD_BYTES], hash[FIELD_BYTES], extra[SHA256_BYTES];
  } input;
} nonce_generator;

// V = HMAC(K, V)
INLINE void advance_nonce_value(nonce_generator *generator) {
  hmac_sha256(generator->input.value, generator->key, generator->input.value, SHA256_BYTES);
}

// K = HMAC(K, the first `length` bytes of the input), and then V advances.
OUTLINE void update_nonce_key(nonce_generator *generator, uint8_t separator, size_t length) {
  generator->input.separator = separator;
  hmac_sha256(generator->key, generator->key, &generator->input, length);
  advance_nonce_value(generator);
}

// Steps b to g. `hash` is the message's, modulo n. `extra` is the additional data of section 3.6,
// or NULL.
INLINE void begin_nonces(nonce_generator *generator, const integer *key, const integer *hash,
                         const uint8_t *extra) {
  for (int i = 0; i < SHA256_BYTES; i++) {
    generator->key[i] = 0;
    generator->input.value[i] = 1;
    if (extra) generator->input.extra[i] = extra[i];
  }
  integer_to_bytes(generator->input.secret_key, FIELD_BYTES, key);
  integer_to_bytes(generator->input.hash, FIELD_BYTES, hash);
  size_t length = extra ? sizeof generator->input : offsetof(struct nonce_input, extra);
  update_nonce_key(generator, 0, length);
  update_nonce_key(generator, 1, length);
}

// Step h.2: the FIELD_BYTES bytes of a candidate, which may be out of range.
INLINE const uint8_t *next_nonce(nonce_generator *generator) {
  advance_nonce_value(generator);
  return generator->input.value;
}

// Step h.3, after a candidate that would not do.
INLINE void reject_nonce(nonce_generator *generator) {
  update_nonce_key(generator, 0, offsetof(struct nonce_input, secret_key));
}
