// One level of ML-KEM, and the two hashes that its hybrids add, for src/crypto/kem/abi.ts. The
// caller writes the buffers that an export reads, calls it, reads the results and calls `wipe`.
#include "protocol/ml_kem.h"

#include "entry/declassify.h"
#include "entry/stack.h"

_Static_assert(sizeof(encapsulation_key) == PUBLIC_KEY_BYTES, "TypeScript has this length");
_Static_assert(sizeof(decapsulation_key) == SECRET_KEY_BYTES, "TypeScript has this length");
_Static_assert(sizeof(ciphertext) == CIPHERTEXT_BYTES, "TypeScript has this length");

// A prepared key lives in JavaScript, which copies it back in for each call.
typedef struct {
  expanded_key expanded;
  encapsulation_key encoded;
} prepared_key;

static struct {
  prepared_key prepared;
  decapsulation_key key;
  ciphertext sent;
  uint8_t seed[2 * SEED_BYTES], shared[SEED_BYTES], hybrid[HYBRID_BYTES];
} io;

EXPORT(seed_address) void *seed_address(void) { return io.seed; }
EXPORT(secret_key_address) void *secret_key_address(void) { return &io.key; }
EXPORT(public_key_address) void *public_key_address(void) { return &io.key.public_key; }
EXPORT(ciphertext_address) void *ciphertext_address(void) { return &io.sent; }
EXPORT(shared_address) void *shared_address(void) { return io.shared; }
EXPORT(hybrid_address) void *hybrid_address(void) { return io.hybrid; }
EXPORT(prepared_address) void *prepared_address(void) { return &io.prepared; }
EXPORT(prepared_end_address) void *prepared_end_address(void) { return &io.prepared + 1; }

// Filled at first use: that is quicker than downloading it.
OUTLINE const gather_table *gathers(void) {
  static gather_table table;
  static bool is_filled;
  if (!is_filled) {
    gather_table_fill(&table);
    mark_complete(&is_filled);
  }
  return &table;
}

// Compares the hash of the public key with the one that the secret key holds.
INLINE int hash_check(const uint8_t hash[SEED_BYTES]) {
  bool is_intact = are_equal_var(hash, io.key.public_key_hash, SEED_BYTES);
  return is_intact ? STATUS_OK : STATUS_INVALID_SECRET_KEY;
}

// From the seed, the secret key, which holds the public key.
EXPORT(keygen) void keygen(void) {
  ml_kem_keygen_unhashed(&io.key, &io.prepared.expanded.a, io.seed, gathers());
  ml_kem_hash_public_key(io.key.public_key_hash, &io.key.public_key);
}

// The status of the secret key under the hash check of FIPS 203, section 7.3.
EXPORT(check_secret_key) int check_secret_key(void) {
  uint8_t hash[SEED_BYTES];
  ml_kem_hash_public_key(hash, &io.key.public_key);
  return hash_check(hash);
}

// From the public key, the prepared key.
EXPORT(prepare) int prepare(void) {
  prepared_key *r = &io.prepared;
  copy_vectors(&r->encoded, &io.key.public_key, sizeof r->encoded);
  return ml_kem_expand_var(&r->expanded, &r->encoded, gathers()) ? STATUS_OK : STATUS_OUT_OF_RANGE;
}

// From the message in the seed's place, the ciphertext and the shared secret. It reads the public
// key for EXPANDED_NOTHING, and the prepared key for EXPANDED_ALL.
EXPORT(encapsulate) int encapsulate(expansion known) {
  bool is_valid = ml_kem_encapsulate(&io.sent, io.shared, &io.prepared.expanded, known,
                                     &io.key.public_key, io.seed, gathers());
  return is_valid ? STATUS_OK : STATUS_OUT_OF_RANGE;
}

// From the ciphertext and the secret key, the shared secret. EXPANDED_ALL reads the prepared key
// too. EXPANDED_MATRIX follows hybrid_keygen, whose key has no stored hash to check.
EXPORT(decapsulate) int decapsulate(expansion known) {
  expanded_key *expanded = &io.prepared.expanded;
  if (known == EXPANDED_ALL &&
      !are_equal_var(&io.prepared.encoded, &io.key.public_key, sizeof io.key.public_key))
    return STATUS_KEY_MISMATCH;
  ml_kem_decapsulate(io.shared, expanded, known, &io.key, &io.sent, gathers());
  return known == EXPANDED_MATRIX ? STATUS_OK : hash_check(expanded->hash);
}

// Stretches 32 bytes of seed to `bytes`, a multiple of 8, in the hybrid buffer. The first 64 make
// the keys, and the rest are for the curve.
EXPORT(hybrid_keygen) void hybrid_keygen(unsigned bytes) {
  sponge_hash(SHAKE256, io.hybrid, (int)(bytes / 8), io.seed, SEED_BYTES);
  ml_kem_keygen_unhashed(&io.key, &io.prepared.expanded.a, io.hybrid, gathers());
}

// From the first `bytes` of the hybrid buffer, the shared secret.
EXPORT(hybrid_combine) void hybrid_combine(unsigned bytes) {
  sponge_hash(SHA3_256, io.shared, SEED_WORDS, io.hybrid, bytes);
}

EXPORT(wipe) void wipe_all(void) {
  wipe(&io, sizeof io);
  wipe_stack();
}
