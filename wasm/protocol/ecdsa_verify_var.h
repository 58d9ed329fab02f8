// Verifying an ECDSA signature, and recovering its public key (SEC 1, sections 4.1.4 and 4.1.6).
// Everything here is public.
#pragma once

#include "curve/weierstrass/codec.h"
#include "curve/weierstrass/combination_var.h"
#include "protocol/signature.h"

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

// point = (g·G + k·point)/divisor. Returns false if that is the identity.
OUTLINE bool divide_combination_var(paired_affine *point, const integer *g, const integer *k,
                                    const integer *divisor, generator_multiples *multiples) {
  integer inverse, g_part, k_part;
  scalar_invert(&inverse, divisor);
  scalar_multiply(&g_part, g, &inverse);
  scalar_multiply(&k_part, k, &inverse);
  paired_table table;
  table_of_affine(&table, point);
  paired_point sum;
  bool is_point = combine_two_var(&sum, &g_part, &k_part, &table, multiples);
  paired_to_affine(point, &sum);
  return is_point;
}

// The status of the public key P if that is bad. Otherwise STATUS_OK if r is, modulo n, the x of
// (hash·G + r·P)/s, and STATUS_BAD_SIGNATURE if not.
INLINE status ecdsa_verify_var(const ecdsa_claim *claim, bool demands_low_s,
                               generator_multiples *multiples) {
  paired_affine point;
  status outcome = read_point(&point, &claim->public_key);
  if (outcome != STATUS_OK) return outcome;
  ecdsa_scalars scalars;
  if (!read_ecdsa_scalars_var(&scalars, claim)) return STATUS_BAD_SIGNATURE;
  if (demands_low_s && scalar_is_high(&scalars.s)) return STATUS_BAD_SIGNATURE;
  bool is_point = divide_combination_var(&point, &scalars.hash, &scalars.r, &scalars.s, multiples);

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
                                generator_multiples *multiples) {
  ecdsa_scalars scalars;
  if (!read_ecdsa_scalars_var(&scalars, claim)) return STATUS_BAD_SIGNATURE;
  integer x;
  integer_combine(&x, 1, &scalars.r, recovery_id >> 1 & 1, &GROUP_ORDER, 0);
  if (!integer_is_less(&x, &MODULUS)) return STATUS_OUT_OF_RANGE;
  record nonce_point;
  nonce_point.tag = (uint8_t)(FORM_COMPRESSED | (recovery_id & 1));
  integer_to_bytes(nonce_point.x, FIELD_BYTES, &x);
  paired_affine point;
  status outcome = read_point(&point, &nonce_point);
  if (outcome != STATUS_OK) return outcome;

  scalar_negate(&scalars.hash);
  bool is_point = divide_combination_var(&point, &scalars.hash, &scalars.s, &scalars.r, multiples);
  write_point(&claim->public_key, &point, to);
  return is_point ? STATUS_OK : STATUS_BAD_SIGNATURE;
}
