// The tagged hashes of BIP-340, for signing and verifying alike.
#pragma once

#include "hash/sha256.h"
#include "protocol/signature.h"
#include "scalar/arithmetic.h"

// A tagged hash begins with one block: the digest of its tag, twice. `tag` is the state after that
// block, one of the TAG_STATE_* of constants.h.
INLINE void begin_tagged_hash(sha256 *hash, const uint32_t tag[8]) { sha256_resume(hash, tag, 1); }

// Ends a hash, and gives its digest modulo n.
OUTLINE void end_hash_as_scalar(integer *r, sha256 *hash) {
  uint8_t digest[SHA256_BYTES];
  sha256_end(digest, hash);
  scalar_reduce_bytes(r, digest, sizeof digest);
}

// Begins the hash that gives the challenge e. The message must follow.
INLINE void begin_challenge(sha256 *hash, const uint8_t r[FIELD_BYTES],
                            const uint8_t public_key[FIELD_BYTES]) {
  begin_tagged_hash(hash, TAG_STATE_CHALLENGE);
  sha256_absorb(hash, r, FIELD_BYTES);
  sha256_absorb(hash, public_key, FIELD_BYTES);
}
