// SHA-3 and SHAKE (FIPS 202) as jobs in a queue. Whenever one of the two lanes of the permutation
// is free it takes the next job, so hashes of different kinds and lengths run side by side.
//
// Inputs and outputs may be secret. Their lengths are public, and alone decide the schedule.
#pragma once

#include "hash/keccak.h"

// A hash function: its rate in words, and its domain bits followed by the first bit of padding.
typedef struct {
  uint8_t rate, suffix;
} sponge_kind;

#define SHA3_256 ((sponge_kind){17, 0x06})
#define SHA3_512 ((sponge_kind){9, 0x06})
#define SHAKE128 ((sponge_kind){21, 0x1f})
#define SHAKE256 ((sponge_kind){17, 0x1f})
#define SHAKE128_BLOCK_BYTES 168

typedef enum { SPONGE_WAITING, SPONGE_ABSORBING, SPONGE_SQUEEZING, SPONGE_DONE } sponge_phase;

// One hash. Its pointers advance and its counts fall as it runs.
typedef struct sponge {
  const uint8_t *input;
  uint8_t *output;
  int input_words, output_words, rate;
  sponge_phase phase;
  const struct sponge *after; // a job that writes this one's input, or NULL
  uint64_t ending;            // the bytes after the input's last whole word, then the suffix
} sponge;

// A message is `input_words` whole words at `input`, then the `extra_bytes` < 8 low bytes of
// `extra`. The output is whole words too. Neither needs any alignment.
INLINE sponge sponge_of(sponge_kind kind, uint8_t *output, int output_words, const uint8_t *input,
                        int input_words, uint64_t extra, int extra_bytes) {
  uint64_t ending = extra | (uint64_t)kind.suffix << 8 * extra_bytes;
  return (sponge){input,     output,         input_words, output_words,
                  kind.rate, SPONGE_WAITING, NULL,        ending};
}

INLINE void sponge_start(sponge *job, keccak_pair *state, int lane) {
  UNROLLED_FOR (int i = 0; i < KECCAK_WORDS; i++) state->words[i][lane] = 0;
  job->phase = SPONGE_ABSORBING;
}

// Adds the next block of input to the state, with the padding if it is the last.
INLINE void sponge_absorb(sponge *job, keccak_pair *state, int lane) {
  int rate = job->rate, count = job->input_words < rate ? job->input_words : rate;
  const uint8_t *input = job->input;
  for (int i = 0; i < count; i++) {
    uint64_t word;
    __builtin_memcpy(&word, input + 8 * i, 8);
    state->words[i][lane] ^= word;
  }
  job->input += 8 * count;
  job->input_words -= count;
  if (count == rate) return;
  state->words[count][lane] ^= job->ending;
  state->words[rate - 1][lane] ^= 1ull << 63;
  job->phase = SPONGE_SQUEEZING;
}

// Takes the next block of output from the state.
INLINE void sponge_squeeze(sponge *job, keccak_pair *state, int lane) {
  int count = job->output_words < job->rate ? job->output_words : job->rate;
  uint8_t *output = job->output;
#pragma clang loop unroll_count(4)
  for (int i = 0; i < count; i++) __builtin_memcpy(output + 8 * i, &state->words[i][lane], 8);
  job->output += 8 * count;
  job->output_words -= count;
  if (job->output_words == 0) job->phase = SPONGE_DONE;
}

// The first job from `job` up to `end` that can start now, or NULL.
INLINE sponge *sponge_next(sponge *job, const sponge *end) {
  for (; job < end; job++)
    if (job->phase == SPONGE_WAITING && (!job->after || job->after->phase == SPONGE_DONE))
      return job;
  return NULL;
}

// Runs every job from `first` up to `end`. They start in order, but for those that must wait.
// The lanes finish closest together if long jobs come first. A job that runs alone takes lane 0,
// and leaves its state there.
OUTLINE void sponge_run_in(keccak_pair *state, sponge *first, const sponge *end) {
  sponge *running[2] = {NULL, NULL};
  for (int i = 0; i < KECCAK_WORDS; i++) state->both[i] = wasm_i64x2_const_splat(0);
  for (;;) {
    while (first < end && first->phase != SPONGE_WAITING) first++;
    for (int lane = 0; lane < 2; lane++) {
      sponge *job = running[lane] ? running[lane] : sponge_next(first, end);
      if (job && job->phase == SPONGE_WAITING) sponge_start(job, state, lane);
      if (job && job->phase == SPONGE_ABSORBING) sponge_absorb(job, state, lane);
      running[lane] = job;
    }
    if (!running[0] && !running[1]) return;
    keccak_permute(state);
    for (int lane = 0; lane < 2; lane++) {
      sponge *job = running[lane];
      if (job && job->phase == SPONGE_SQUEEZING) sponge_squeeze(job, state, lane);
      if (job && job->phase == SPONGE_DONE) running[lane] = NULL;
    }
  }
}

INLINE void sponge_run(sponge *first, const sponge *end) {
  keccak_pair state;
  sponge_run_in(&state, first, end);
}

// Squeezes one more block from a job that ran alone in `state`, and took whole blocks so far.
INLINE void sponge_squeeze_more(sponge *job, keccak_pair *state, uint8_t *block) {
  job->output = block;
  job->output_words = job->rate;
  keccak_permute(state);
  sponge_squeeze(job, state, 0);
}

// One hash on its own, of any number of bytes.
OUTLINE void sponge_hash(sponge_kind kind, uint8_t *output, int output_words, const uint8_t *input,
                         unsigned input_bytes) {
  unsigned words = input_bytes / 8, extra_bytes = input_bytes % 8;
  uint64_t extra = 0;
  for (unsigned i = 0; i < extra_bytes; i++) extra |= (uint64_t)input[8 * words + i] << 8 * i;
  sponge job = sponge_of(kind, output, output_words, input, (int)words, extra, (int)extra_bytes);
  sponge_run(&job, &job + 1);
}
