// The tagged hashes of BIP-340, for signing and verifying alike.
#pragma once

#include "hash/sha256.h"
#include "protocol/signature.h"
#include "scalar/arithmetic.h"

// Begins a hash with the digest of the tag, twice.
OUTLINE void begin_tagged_hash(sha256 *hash, const char *tag, size_t length) {
  uint8_t digest[SHA256_BYTES];
  sha256_begin(hash);
  sha256_absorb(hash, tag, length);
  sha256_end(digest, hash);
  sha256_begin(hash);
  for (int i = 0; i < 2; i++) sha256_absorb(hash, digest, sizeof digest);
}

#define BEGIN_TAGGED_HASH(hash, tag) begin_tagged_hash(hash, tag, sizeof(tag) - 1)

// Ends a hash, and gives its digest modulo n.
OUTLINE void end_hash_as_scalar(integer *r, sha256 *hash) {
  uint8_t digest[SHA256_BYTES];
  sha256_end(digest, hash);
  scalar_reduce_bytes(r, digest, sizeof digest);
}

// Begins the hash that gives the challenge e. The message must follow.
INLINE void begin_challenge(sha256 *hash, const uint8_t r[FIELD_BYTES],
                            const uint8_t public_key[FIELD_BYTES]) {
  BEGIN_TAGGED_HASH(hash, "BIP0340/challenge");
  sha256_absorb(hash, r, FIELD_BYTES);
  sha256_absorb(hash, public_key, FIELD_BYTES);
}
