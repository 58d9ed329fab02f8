// Verifying one signature by BIP-340. Everything here is public.
//
// A signature (r, s) holds for the key P if s·G - e·P = R, where e is the challenge and R is the
// point whose x is r and whose y is even.
#pragma once

#include "curve/weierstrass/match_without_root_var.h"
#include "protocol/schnorr_hash.h"

// A signature to verify. The digest of the challenge stands for its message.
typedef struct {
  signature signature;
  uint8_t public_key[FIELD_BYTES], challenge[SHA256_BYTES];
} schnorr_claim;

// Returns false if s is not below n.
OUTLINE bool read_schnorr_scalars_var(integer *s, integer *e, const schnorr_claim *claim) {
  scalar_reduce_bytes(e, claim->challenge, SHA256_BYTES);
  return scalar_read(s, claim->signature.s, FIELD_BYTES);
}

INLINE bool is_same_field_bytes_var(const uint8_t a[FIELD_BYTES], const uint8_t b[FIELD_BYTES]) {
  for (int i = 0; i < FIELD_BYTES; i++)
    if (a[i] != b[i]) return false;
  return true;
}

INLINE bool schnorr_verify_var(const schnorr_claim *claim, const generator_tables *tables) {
  integer s, minus_e;
  if (!read_schnorr_scalars_var(&s, &minus_e, claim)) return false;
  scalar_negate(&minus_e);
  record key, sum;
  key.tag = FORM_COMPRESSED; // with an even y
  copy_field_bytes(key.x, claim->public_key);
  match found = match_without_root_var(claim->signature.r, &s, &minus_e, &key, tables);
  if (found != MATCH_UNDECIDED) return found == MATCH_EVEN_Y;

  paired_affine point;
  if (read_point(&point, &key) != STATUS_OK) return false;
  bool is_point = combine_var(&point, &s, &minus_e, tables);
  write_point(&sum, &point, FORM_COMPRESSED);
  return is_point && sum.tag == FORM_COMPRESSED &&
         is_same_field_bytes_var(sum.x, claim->signature.r);
}
