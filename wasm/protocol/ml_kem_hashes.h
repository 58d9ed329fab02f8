// The byte strings of ML-KEM, and its five hash functions (FIPS 203, section 4.1). Each is put in a
// queue, so that sponge_run can do them two at a time; none has a result until the queue has run.
#pragma once

#include "hash/keccak_sponge.h"
#include "lattice/poly.h"
#include "protocol/ml_kem_parameters.h"

#define ETA2 2
#define SEED_BYTES 32 // of every seed, message, digest and shared secret
#define SEED_WORDS (SEED_BYTES / 8)

// The standard's byte strings. None has padding, since all their members are bytes.
typedef struct {
  uint8_t t[RANK][POLY_BYTES(12)], rho[SEED_BYTES];
} encapsulation_key;

typedef struct {
  uint8_t s[RANK][POLY_BYTES(12)];
  encapsulation_key public_key;
  uint8_t public_key_hash[SEED_BYTES], z[SEED_BYTES];
} decapsulation_key;

typedef struct {
  uint8_t u[RANK][POLY_BYTES(U_BITS)], v[POLY_BYTES(V_BITS)];
} ciphertext;

// Decapsulation has the most jobs: the matrix, the noise, and H, G and J.
typedef struct {
  int count;
  sponge jobs[RANK * RANK + (2 * RANK + 1) + 3];
} hash_queue;

INLINE sponge *enqueue(hash_queue *queue, sponge job, const sponge *after) {
  job.after = after;
  queue->jobs[queue->count] = job;
  return &queue->jobs[queue->count++];
}

// Runs the queue and empties it.
INLINE void run_hashes(hash_queue *queue) {
  sponge_run(queue->jobs, queue->jobs + queue->count);
  queue->count = 0;
}

// H(ek)
INLINE sponge *queue_key_hash(hash_queue *queue, uint8_t out[SEED_BYTES],
                              const encapsulation_key *key) {
  sponge job = sponge_of(SHA3_256, out, SEED_WORDS, (const uint8_t *)key, sizeof *key / 8, 0, 0);
  return enqueue(queue, job, NULL);
}

// G(d ‖ k)
INLINE sponge *queue_key_seeds(hash_queue *queue, uint8_t out[2 * SEED_BYTES],
                               const uint8_t d[SEED_BYTES]) {
  return enqueue(queue, sponge_of(SHA3_512, out, 2 * SEED_WORDS, d, SEED_WORDS, RANK, 1), NULL);
}

// G(m ‖ H(ek))
INLINE sponge *queue_message_seeds(hash_queue *queue, uint8_t out[2 * SEED_BYTES],
                                   const uint8_t in[2 * SEED_BYTES], const sponge *after) {
  return enqueue(queue, sponge_of(SHA3_512, out, 2 * SEED_WORDS, in, 2 * SEED_WORDS, 0, 0), after);
}

typedef struct {
  uint8_t z[SEED_BYTES];
  ciphertext received;
} rejection_input;

// J(z ‖ c)
INLINE sponge *queue_rejection_secret(hash_queue *queue, uint8_t out[SEED_BYTES],
                                      const rejection_input *in) {
  sponge job = sponge_of(SHAKE256, out, SEED_WORDS, (const uint8_t *)in, sizeof *in / 8, 0, 0);
  return enqueue(queue, job, NULL);
}

// The output of PRF for one polynomial of noise. ETA1 is the larger of the two widths.
typedef uint8_t noise_bytes[POLY_BYTES(2 * ETA1)];

// PRF(seed, n) into out[n], for `count` values of n from `first` up.
OUTLINE void queue_noise(hash_queue *queue, noise_bytes *out, const uint8_t seed[SEED_BYTES],
                         int first, int count, int eta, const sponge *after) {
  for (int n = first; n < first + count; n++) {
    sponge job =
        sponge_of(SHAKE256, out[n], POLY_BYTES(2 * eta) / 8, seed, SEED_WORDS, (uint8_t)n, 1);
    enqueue(queue, job, after);
  }
}

// Three blocks of XOF hold 336 candidates, which are enough for 99 entries of the matrix in 100.
typedef uint8_t entry_bytes[3 * SHAKE128_BLOCK_BYTES];

// XOF(ρ ‖ column ‖ row)
INLINE sponge matrix_entry_job(entry_bytes out, const uint8_t rho[SEED_BYTES], int row,
                               int column) {
  unsigned position = (unsigned)(column | row << 8);
  return sponge_of(SHAKE128, out, sizeof(entry_bytes) / 8, rho, SEED_WORDS, position, 2);
}
