// ML-KEM (FIPS 203, sections 6 and 7), with randomness from the caller.
//
// Public, and so free to decide branches: the encapsulation key with all that derives from it, the
// received ciphertext, and the outcome of both input checks. Secret: d, z, σ, s, the message, all
// noise, the re-encrypted ciphertext, and whether that matched.
#pragma once

#include "base/declassify.h"
#include "protocol/ml_kem_bytes.h"
#include "protocol/ml_kem_pke.h"

// All that encryption derives from an encapsulation key. It is public.
typedef struct {
  matrix a;
  poly t[RANK];
  uint8_t hash[SEED_BYTES];
} expanded_key;

// How much of an expanded key the caller has filled in already: EXPANDED_NOTHING, EXPANDED_MATRIX
// or EXPANDED_ALL.
typedef int expansion;

// Algorithm 16, but for the hash of the public key, which hybrids have no use for. The seed is
// d ‖ z. Leaves the matrix in `a`.
OUTLINE void ml_kem_keygen_unhashed(decapsulation_key *key, matrix *a,
                                    const uint8_t seed[2 * SEED_BYTES], const gather_table *table) {
  hash_queue queue;
  uint8_t rho_sigma[2 * SEED_BYTES], *rho = key->public_key.rho;
  matrix_bytes hashed;
  noise_bytes noise[2 * RANK];
  queue.count = 0;
  queue_key_seeds(&queue, rho_sigma, seed);
  run_hashes(&queue);
  copy_vectors(rho, rho_sigma, SEED_BYTES);
  DECLASSIFY(rho, SEED_BYTES, "the seed of the matrix is part of the public key");
  queue_matrix(&queue, &hashed, rho);
  queue_noise(&queue, noise, rho_sigma + SEED_BYTES, 0, 2 * RANK, ETA1, NULL);
  run_hashes(&queue);
  matrix_sample_var(a, &hashed, rho, table);
  pke_keygen(key, a, noise);
  copy_vectors(key->z, seed + SEED_BYTES, SEED_BYTES);
}

// H(ek), which completes a key from ml_kem_keygen_unhashed.
OUTLINE void ml_kem_hash_public_key(uint8_t hash[SEED_BYTES], const encapsulation_key *key) {
  sponge_hash(SHA3_256, hash, SEED_WORDS, (const uint8_t *)key, sizeof *key);
}

INLINE void decode_t(expanded_key *r, const encapsulation_key *key) {
  for (int i = 0; i < RANK; i++) poly_decode(&r->t[i], key->t[i]);
}

// Sets r->t, and returns whether the key passes the modulus check of section 7.2.
OUTLINE bool decode_checked_var(expanded_key *r, const encapsulation_key *key) {
  decode_t(r, key);
  for (int i = 0; i < RANK; i++)
    if (!poly_is_canonical_var(&r->t[i])) return false;
  return true;
}

// Expands all of a key. Returns false if it fails the modulus check.
INLINE bool ml_kem_expand_var(expanded_key *r, const encapsulation_key *key,
                              const gather_table *table) {
  if (!decode_checked_var(r, key)) return false;
  hash_queue queue;
  matrix_bytes hashed;
  queue.count = 0;
  queue_key_hash(&queue, r->hash, key);
  queue_matrix(&queue, &hashed, key->rho);
  run_hashes(&queue);
  matrix_sample_var(&r->a, &hashed, key->rho, table);
  return true;
}

// Algorithm 17. `expanded` must hold t; whatever else it lacks is hashed out beside the noise, and
// beside any jobs that are in the queue already.
OUTLINE void encapsulate_with(hash_queue *queue, ciphertext *out, uint8_t shared[SEED_BYTES],
                              expanded_key *expanded, expansion known, const encapsulation_key *key,
                              const uint8_t message[SEED_BYTES], const gather_table *table) {
  uint8_t message_hash[2 * SEED_BYTES], shared_seed[2 * SEED_BYTES];
  uint8_t *hash = message_hash + SEED_BYTES, *seed = shared_seed + SEED_BYTES;
  matrix_bytes hashed;
  noise_bytes noise[2 * RANK + 1];
  const sponge *hashing = NULL;
  copy_vectors(message_hash, message, SEED_BYTES);
  if (known == EXPANDED_ALL)
    copy_vectors(hash, expanded->hash, SEED_BYTES);
  else
    hashing = queue_key_hash(queue, hash, key);
  const sponge *seeding = queue_message_seeds(queue, shared_seed, message_hash, hashing);
  if (known == EXPANDED_NOTHING) queue_matrix(queue, &hashed, key->rho);
  queue_noise(queue, noise, seed, 0, RANK, ETA1, seeding);
  queue_noise(queue, noise, seed, RANK, RANK + 1, ETA2, seeding);
  run_hashes(queue);

  if (known == EXPANDED_NOTHING) matrix_sample_var(&expanded->a, &hashed, key->rho, table);
  copy_vectors(expanded->hash, hash, SEED_BYTES);
  pke_encrypt(out, &expanded->a, expanded->t, message, noise);
  copy_vectors(shared, shared_seed, SEED_BYTES);
}

// Algorithm 20. Returns false, having done nothing else, if the key fails the modulus check.
INLINE bool ml_kem_encapsulate(ciphertext *out, uint8_t shared[SEED_BYTES], expanded_key *expanded,
                               expansion known, const encapsulation_key *key,
                               const uint8_t message[SEED_BYTES], const gather_table *table) {
  if (known != EXPANDED_ALL && !decode_checked_var(expanded, key)) return false;
  hash_queue queue;
  queue.count = 0;
  encapsulate_with(&queue, out, shared, expanded, known, key, message, table);
  return true;
}

// Algorithm 18. It uses the true hash of the public key, and leaves that in `expanded`: the caller
// makes the check of section 7.3 by comparing it with key->public_key_hash.
OUTLINE void ml_kem_decapsulate(uint8_t shared[SEED_BYTES], expanded_key *expanded, expansion known,
                                const decapsulation_key *key, const ciphertext *received,
                                const gather_table *table) {
  uint8_t message[SEED_BYTES], accepted[SEED_BYTES], rejected[SEED_BYTES];
  rejection_input rejection;
  ciphertext again;
  hash_queue queue;
  queue.count = 0;
  pke_decrypt(message, key, received);
  copy_vectors(rejection.z, key->z, SEED_BYTES);
  copy_vectors(&rejection.received, received, sizeof *received);
  queue_rejection_secret(&queue, rejected, &rejection);
  if (known != EXPANDED_ALL) decode_t(expanded, &key->public_key);
  encapsulate_with(&queue, &again, accepted, expanded, known, &key->public_key, message, table);

  v128_t matches = mask_if_equal(&again, received, sizeof again);
  select_vectors(shared, matches, accepted, rejected, SEED_BYTES);
}
