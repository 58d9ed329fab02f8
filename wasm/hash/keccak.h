// Keccak-f[1600] (FIPS 202, section 3) on two independent states, one in each half of a vector.
// FIPS 202 calls a state's 64-bit words "lanes". Here they are words, and a lane is half a vector.
#pragma once

#include <wasm_simd128.h>

#include "base/compiler.h"
#include "hash/keccak_parameters.h"

#define KECCAK_WORDS 25
#define KECCAK_ROUNDS 24

typedef union {
  v128_t both[KECCAK_WORDS];
  uint64_t words[KECCAK_WORDS][2]; // by word, then lane
} keccak_pair;

INLINE v128_t keccak_rotate(v128_t word, int bits) {
  if (bits == 0) return word;
  v128_t left = bits == 1 ? wasm_i64x2_add(word, word) : wasm_i64x2_shl(word, bits);
  return left | wasm_u64x2_shr(word, 64 - bits);
}

// One round, from memory to memory: twenty-five words do not fit the registers of x86, and engines
// spill them badly. `parity` holds the column sums of `from` on entry, and of `to` on return.
INLINE void keccak_round(v128_t *to, const v128_t *from, v128_t parity[5], int round) {
  v128_t theta[5];
  UNROLLED_FOR (int x = 0; x < 5; x++) {
    theta[x] = parity[(x + 4) % 5] ^ keccak_rotate(parity[(x + 1) % 5], 1);
    PIN(theta[x]);
  }
  UNROLLED_FOR (int y = 0; y < 5; y++) {
    v128_t row[5];
    UNROLLED_FOR (int x = 0; x < 5; x++) { // θ, ρ and π
      int column = (x + 3 * y) % 5, source = column + 5 * x;
      row[x] = keccak_rotate(from[source] ^ theta[column], KECCAK_ROTATIONS[source]);
      PIN(row[x]);
    }
    UNROLLED_FOR (int x = 0; x < 5; x++) { // χ and ι
      v128_t word = row[x] ^ wasm_v128_andnot(row[(x + 2) % 5], row[(x + 1) % 5]);
      if (x + y == 0) word ^= wasm_v128_load64_splat(&KECCAK_ROUND_CONSTANTS[round]);
      to[x + 5 * y] = word;
      parity[x] = y == 0 ? word : parity[x] ^ word;
      PIN(parity[x]);
    }
  }
}

// The number of rounds is even, so the last one writes to `state`.
OUTLINE void keccak_permute(keccak_pair *state) {
  v128_t other[KECCAK_WORDS], parity[5];
  v128_t *from = state->both, *to = other;
  UNROLLED_FOR (int x = 0; x < 5; x++)
    parity[x] = from[x] ^ from[x + 5] ^ from[x + 10] ^ from[x + 15] ^ from[x + 20];
  for (int round = 0; round < KECCAK_ROUNDS; round++) {
    keccak_round(to, from, parity, round);
    v128_t *written = to;
    to = from;
    from = written;
  }
}
