// Uniform polynomials by rejection (FIPS 203, Algorithm 7), eight candidates at a time.
// Everything here is public: addresses and loop counts depend on the candidates.
#pragma once

#include "lattice/poly.h"

// For each set of accepted candidates, the swizzle that moves them to the front of an octet.
typedef struct {
  uint16_t byte_pairs[256][8];
} gather_table;

INLINE void gather_table_fill(gather_table *table) {
  for (int accepted = 0; accepted < 256; accepted++)
    for (int i = 0, count = 0; i < 8; i++)
      if (accepted >> i & 1) table->byte_pairs[accepted][count++] = (uint16_t)(0x0100 + 0x0202 * i);
}

// The coefficients accepted so far. A whole octet is stored each time, so the last may overhang.
typedef struct {
  int count;
  int16_t accepted[COEFFICIENTS + 8];
} uniform_sampler;

// Accepts the 12-bit candidates in `in` that are below q. Once there are 256 of them it sets r and
// returns true; until then it wants more. `bytes` must be a multiple of 12.
OUTLINE bool poly_sample_uniform_var(poly *r, uniform_sampler *sampler, const uint8_t *in,
                                     int bytes, const gather_table *table) {
  int count = sampler->count;
  for (const uint8_t *end = in + bytes; in < end && count < COEFFICIENTS; in += 12) {
    octet candidates = octet_unpack(in, 12);
    unsigned accepted = octet_below_q(candidates);
    v128_t gather = wasm_v128_load(table->byte_pairs[accepted]);
    wasm_v128_store(&sampler->accepted[count], wasm_i8x16_swizzle(candidates, gather));
    count += __builtin_popcount(accepted);
  }
  sampler->count = count;
  if (count < COEFFICIENTS) return false;
  for (int i = 0; i < OCTETS; i++) r->octets[i] = wasm_v128_load(&sampler->accepted[8 * i]);
  return true;
}
