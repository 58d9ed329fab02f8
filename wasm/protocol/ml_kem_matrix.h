// The public matrix Â, expanded from the seed ρ in two steps: its hashes join a queue, and once
// that has run their output is sampled.
#pragma once

#include "lattice/uniform.h"
#include "protocol/ml_kem_hashes.h"

// Row by row.
typedef struct {
  poly entries[RANK * RANK];
} matrix;

typedef struct {
  entry_bytes entries[RANK * RANK];
} matrix_bytes;

OUTLINE void queue_matrix(hash_queue *queue, matrix_bytes *out, const uint8_t rho[SEED_BYTES]) {
  for (int row = 0; row < RANK; row++)
    for (int column = 0; column < RANK; column++)
      enqueue(queue, matrix_entry_job(out->entries[RANK * row + column], rho, row, column), NULL);
}

OUTLINE void matrix_sample_var(matrix *r, matrix_bytes *hashed, const uint8_t rho[SEED_BYTES],
                               const gather_table *table) {
  for (int row = 0; row < RANK; row++) {
    for (int column = 0; column < RANK; column++) {
      poly *entry = &r->entries[RANK * row + column];
      uint8_t *bytes = hashed->entries[RANK * row + column];
      uniform_sampler sampler;
      sampler.count = 0;
      if (poly_sample_uniform_var(entry, &sampler, bytes, sizeof(entry_bytes), table)) continue;

      // Too many were rejected. The queue kept no state, so this rare case hashes the first three
      // blocks again, and goes on from there for as long as it takes.
      keccak_pair state;
      sponge job = matrix_entry_job(bytes, rho, row, column);
      sponge_run_in(&state, &job, &job + 1);
      do sponge_squeeze_more(&job, &state, bytes);
      while (!poly_sample_uniform_var(entry, &sampler, bytes, SHAKE128_BLOCK_BYTES, table));
    }
  }
}
