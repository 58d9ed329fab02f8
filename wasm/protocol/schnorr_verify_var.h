// Verifying one signature by BIP-340. Everything here is public.
//
// A signature (r, s) holds for the key P if s·G - e·P = R, where e is the challenge and R is the
// point whose x is r and whose y is even. The square root that lifts P has a lane to spare for R,
// so the sum is compared with R itself and needs no inversion.
#pragma once

#include "curve/weierstrass/batch_steps.h"
#include "curve/weierstrass/codec.h"
#include "curve/weierstrass/combination_var.h"
#include "protocol/schnorr_hash.h"

// A signature to verify. The digest of the challenge stands for its message.
typedef struct {
  signature signature;
  uint8_t public_key[FIELD_BYTES], challenge[SHA256_BYTES];
  bool is_valid; // the verdict
} schnorr_claim;

// The scalars of a claim's equation.
typedef struct {
  integer s, minus_e;
} schnorr_scalars;

// Gives (R | P) and the scalars. Returns false if the claim has no such points, or s is not below
// n.
OUTLINE bool read_claim_var(lane_points *points, schnorr_scalars *scalars,
                            const schnorr_claim *claim) {
  record r, key;
  r.tag = key.tag = FORM_COMPRESSED;
  copy_field_bytes(r.x, claim->signature.r);
  copy_field_bytes(key.x, claim->public_key);
  status statuses[2];
  read_points(points, statuses, &r, &key);
  scalar_reduce_bytes(&scalars->minus_e, claim->challenge, SHA256_BYTES);
  scalar_negate(&scalars->minus_e);
  mask in_range = scalar_read(&scalars->s, claim->signature.s, FIELD_BYTES);
  return in_range && statuses[0] == STATUS_OK && statuses[1] == STATUS_OK;
}

OUTLINE bool equation_holds_var(const schnorr_scalars *scalars, const paired_affine *r,
                                const paired_table *key, generator_multiples *multiples) {
  paired_point sum;
  bool is_point = combine_two_var(&sum, &scalars->s, &scalars->minus_e, key, multiples);
  return is_same_point_var(&sum, r) && is_point;
}

INLINE bool schnorr_verify_var(const schnorr_claim *claim, generator_multiples *multiples) {
  lane_points points;
  schnorr_scalars scalars;
  if (!read_claim_var(&points, &scalars, claim)) return false;
  paired_affine r, key;
  transpose(&r, &key, &points.x, &points.y);
  paired_table table;
  table_of_affine(&table, &key);
  return equation_holds_var(&scalars, &r, &table, multiples);
}
