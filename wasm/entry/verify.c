// The module that verifies signatures. It runs in variable time, and is never given a secret.
// src/crypto/sign/verify-abi.ts is the other side.
//
//   begin_challenge(i), absorb(length), end_challenge(i)
//                                    hash the message of Schnorr claim i, a chunk at a time
//   schnorr_verify(i)                whether claim i holds
//   schnorr_verify_sum(count)        whether the first `count` claims all hold, given randomness
//   ecdsa_verify(demands_low_s)      the status of the ECDSA claim
//   ecdsa_recover(recovery_id, form) writes its public key, and returns a status
#include "protocol/ecdsa_verify_var.h"
#include "protocol/schnorr_sum_var.h"

#include "entry/fusing.h"
#include "entry/stack.h"

static uint8_t chunk[CHUNK_BYTES], randomness[SHA256_BYTES];
static schnorr_claim claims[SUM_CAPACITY];
static ecdsa_claim ecdsa;
static sha256 hash;
static schnorr_sum sum;
static addition_queue queue;
static generator_tables tables;

_Static_assert(sizeof(schnorr_claim) == CLAIM_BYTES, "the layout that TypeScript expects");

EXPORT(chunk_address) uint8_t *chunk_address(void) { return chunk; }
EXPORT(randomness_address) uint8_t *randomness_address(void) { return randomness; }
EXPORT(claims_address) void *claims_address(void) { return claims; }
EXPORT(ecdsa_address) void *ecdsa_address(void) { return &ecdsa; }

EXPORT(begin_challenge) void begin(int i) {
  begin_challenge(&hash, claims[i].signature.r, claims[i].public_key);
}

EXPORT(absorb) void absorb(size_t length) { sha256_absorb(&hash, chunk, length); }

EXPORT(end_challenge) void end(int i) { sha256_end(claims[i].challenge, &hash); }

// The tables are computed on first use, which is cheaper than downloading them.
INLINE const generator_tables *built_tables(void) {
  if (!tables.is_built) build_generator_tables_var(&tables, &queue);
  return &tables;
}

EXPORT(schnorr_verify) bool schnorr_verify(int i) {
  return schnorr_verify_var(&claims[i], built_tables());
}

EXPORT(schnorr_verify_sum) bool schnorr_verify_sum(int count) {
  return schnorr_verify_sum_var(claims, count, randomness, &sum, &queue);
}

EXPORT(ecdsa_verify) status ecdsa_verify(bool demands_low_s) {
  return ecdsa_verify_var(&ecdsa, demands_low_s, built_tables());
}

EXPORT(ecdsa_recover) status ecdsa_recover(int recovery_id, form to) {
  return ecdsa_recover_var(&ecdsa, recovery_id, to, built_tables());
}

// There is nothing to erase.
EXPORT(wipe) void wipe_all(void) { reset_stack_pointer(); }
