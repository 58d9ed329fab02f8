// Verifying an ECDSA signature, and recovering its public key (SEC 1, sections 4.1.4 and 4.1.6).
// Everything here is public.
#pragma once

#include "curve/weierstrass/match_without_root_var.h"
#include "protocol/signature.h"
#include "scalar/arithmetic.h"

typedef struct {
  signature signature;
  uint8_t hash[FIELD_BYTES];
  record public_key;
} ecdsa_claim;

typedef struct {
  integer r, s, hash;
} ecdsa_scalars;

// Returns false unless r and s are in 1..n-1.
OUTLINE bool read_ecdsa_scalars_var(ecdsa_scalars *scalars, const ecdsa_claim *claim) {
  scalar_reduce_bytes(&scalars->hash, claim->hash, FIELD_BYTES);
  // A number that is out of range reads as zero.
  scalar_read(&scalars->r, claim->signature.r, FIELD_BYTES);
  scalar_read(&scalars->s, claim->signature.s, FIELD_BYTES);
  return !integer_is_zero(&scalars->r) && !integer_is_zero(&scalars->s);
}

// a = a/divisor and b = b/divisor
OUTLINE void divide_scalars(integer *a, integer *b, const integer *divisor) {
  integer inverse;
  scalar_invert(&inverse, divisor);
  scalar_multiply(a, a, &inverse);
  scalar_multiply(b, b, &inverse);
}

// x = r, or r + n if `wraps`: the two abscissas that r can stand for. Returns whether x is below p.
OUTLINE bool abscissa_of_var(integer *x, const integer *r, bool wraps) {
  integer_combine(x, 1, r, wraps, &GROUP_ORDER, 0);
  return integer_is_less(x, &MODULUS);
}

// The status of the public key P if that is bad. Otherwise STATUS_OK if r is, modulo n, the x of
// (hash·G + r·P)/s, and STATUS_BAD_SIGNATURE if not.
INLINE status ecdsa_verify_var(const ecdsa_claim *claim, bool demands_low_s,
                               const generator_tables *tables) {
  const record *key = &claim->public_key;
  ecdsa_scalars scalars;
  bool may_hold = read_ecdsa_scalars_var(&scalars, claim);
  if (demands_low_s && scalar_is_high(&scalars.s)) may_hold = false;
  integer j = scalars.hash, k = scalars.r, x;
  divide_scalars(&j, &k, &scalars.s);

  if (may_hold && key->tag != FORM_UNCOMPRESSED) {
    match found = match_without_root_var(claim->signature.r, &j, &k, key, tables);
    if (found == MATCH_EVEN_Y || found == MATCH_ODD_Y) return STATUS_OK;
    // That ruled out the abscissa r. On secp256k1, r + n is below p for one r in 2^127.
    if (found == MATCH_NONE) may_hold = abscissa_of_var(&x, &scalars.r, true);
  }

  paired_affine point;
  status outcome = read_point(&point, key);
  if (outcome != STATUS_OK) return outcome;
  if (!may_hold) return STATUS_BAD_SIGNATURE;
  bool is_point = combine_var(&point, &j, &k, tables);
  integer xy[2], gap;
  fe_to_integers(xy, &point);
  scalar_reduce(&gap, &xy[0]);
  scalar_subtract(&gap, &gap, &scalars.r);
  return is_point && integer_is_zero(&gap) ? STATUS_OK : STATUS_BAD_SIGNATURE;
}

// Writes the public key (s·R - hash·G)/r into the claim. protocol/ecdsa_sign.h says how the
// recovery id names R. Gives the status of R if that is no point, and STATUS_BAD_SIGNATURE if r or
// s is out of range or the key would be the identity.
INLINE status ecdsa_recover_var(ecdsa_claim *claim, int recovery_id, form to,
                                const generator_tables *tables) {
  ecdsa_scalars scalars;
  if (!read_ecdsa_scalars_var(&scalars, claim)) return STATUS_BAD_SIGNATURE;
  integer x;
  if (!abscissa_of_var(&x, &scalars.r, recovery_id & 2)) return STATUS_OUT_OF_RANGE;
  record nonce_point;
  nonce_point.tag = (uint8_t)(FORM_COMPRESSED | (recovery_id & 1));
  integer_to_bytes(nonce_point.x, FIELD_BYTES, &x);
  paired_affine point;
  status outcome = read_point(&point, &nonce_point);
  if (outcome != STATUS_OK) return outcome;

  scalar_negate(&scalars.hash);
  divide_scalars(&scalars.hash, &scalars.s, &scalars.r);
  bool is_point = combine_var(&point, &scalars.hash, &scalars.s, tables);
  write_point(&claim->public_key, &point, to);
  return is_point ? STATUS_OK : STATUS_BAD_SIGNATURE;
}
