// The module that verifies signatures. It runs in variable time, and is never given a secret.
// src/crypto/sign/verify-abi.ts is the other side.
//
//   begin_challenge(i), absorb(length), end_challenge(i)
//                                    hash the message of Schnorr claim i, a chunk at a time
//   schnorr_verify(count, try_sum)   sets the verdicts of the first `count` claims. Returns whether
//                                    they made a group in which a well-formed claim is false
//   ecdsa_verify(demands_low_s)      the status of the ECDSA claim
//   ecdsa_recover(recovery_id, form) writes its public key, and returns a status
#include "protocol/ecdsa_verify_var.h"
#include "protocol/schnorr_group_var.h"

#include "entry/fusing.h"
#include "entry/stack.h"

static uint8_t chunk[CHUNK_BYTES], randomness[SHA256_BYTES];
static schnorr_claim claims[GROUP_CAPACITY];
static ecdsa_claim ecdsa;
static sha256 hash;
static schnorr_group group;
static generator_multiples multiples;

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

EXPORT(schnorr_verify) bool schnorr_verify(int count, bool try_sum) {
  if (count >= SMALLEST_GROUP)
    return schnorr_verify_group_var(claims, count, try_sum ? randomness : NULL, &group, &multiples);
  for (int i = 0; i < count; i++) claims[i].is_valid = schnorr_verify_var(&claims[i], &multiples);
  return false;
}

EXPORT(ecdsa_verify) status ecdsa_verify(bool demands_low_s) {
  return ecdsa_verify_var(&ecdsa, demands_low_s, &multiples);
}

EXPORT(ecdsa_recover) status ecdsa_recover(int recovery_id, form to) {
  return ecdsa_recover_var(&ecdsa, recovery_id, to, &multiples);
}

// There is nothing to erase.
EXPORT(wipe) void wipe_all(void) { reset_stack_pointer(); }
