// Verifying a group of signatures together, as in "Batch Verification" of BIP-340.
//
// Each equation s·G - e·P - R = 0 gets a weight, and one combination tests their sum. The first
// weight is 1, and the others are drawn from 2^128 values, none of them zero modulo n. If only the
// first equation is false, the sum is not zero. If another one is, then at most one value of its
// weight makes the sum zero. When the sum fails, each equation is tested alone.
#pragma once

#include "curve/weierstrass/batch_window.h"
#include "protocol/schnorr_verify_var.h"

_Static_assert(GROUP_CAPACITY <= BATCH_PAIRS, "each claim takes one pair of a batch");

// A claim that is well formed.
typedef struct {
  schnorr_claim *claim;
  schnorr_scalars scalars;
  paired_table r, key;
} group_member;

// The work area of a group.
typedef struct {
  group_member members[GROUP_CAPACITY];
  term terms[3 * GROUP_CAPACITY + 2];
  batch points;
  lane_table lane_tables[GROUP_CAPACITY];
} schnorr_group;

// Makes members of the claims that are well formed, and returns how many. All verdicts are false.
OUTLINE int read_group_var(schnorr_group *group, schnorr_claim *claims, int count) {
  int size = 0;
  for (schnorr_claim *claim = claims; claim < claims + count; claim++) {
    claim->is_valid = false;
    group->members[size].claim = claim;
    size += read_claim_var(&group->points.sums[size], &group->members[size].scalars, claim);
  }
  batch_build_tables(group->lane_tables, &group->points, size, NULL);
  for (int i = 0; i < size; i++) {
    for (int entry = 0; entry < TABLE_SIZE; entry++) {
      const lane_table *both = &group->lane_tables[i];
      group_member *member = &group->members[i];
      transpose(&member->r.entry[entry], &member->key.entry[entry], &both->x[entry],
                &both->y[entry]);
    }
  }
  return size;
}

// The weights come from a hash of fresh randomness and of every claim. The randomness hides them
// from whoever chose the claims. Should it be known, changing a claim still changes all weights.
OUTLINE void seed_weights(uint8_t seed[SHA256_BYTES], const uint8_t randomness[SHA256_BYTES],
                          const schnorr_group *group, int size) {
  sha256 hash;
  sha256_begin(&hash);
  sha256_absorb(&hash, randomness, SHA256_BYTES);
  for (int i = 0; i < size; i++)
    sha256_absorb(&hash, group->members[i].claim, offsetof(schnorr_claim, is_valid));
  sha256_end(seed, &hash);
}

// A weight from 1 to 2^(8·SHORT_SCALAR_BYTES).
OUTLINE void draw_weight(integer *weight, const uint8_t seed[SHA256_BYTES], int32_t index) {
  sha256 hash;
  uint8_t digest[SHA256_BYTES];
  sha256_begin(&hash);
  sha256_absorb(&hash, seed, SHA256_BYTES);
  sha256_absorb(&hash, &index, sizeof index);
  sha256_end(digest, &hash);
  integer_from_bytes(weight, digest, SHORT_SCALAR_BYTES);
  integer_add_small(weight, 1);
}

// Whether the weighted sum of the equations holds, for size >= 1. The first R stays on the other
// side of the equation, so that a good sum is not the identity.
OUTLINE bool group_holds_var(schnorr_group *group, int size, const uint8_t *randomness,
                             generator_multiples *multiples) {
  uint8_t seed[SHA256_BYTES];
  seed_weights(seed, randomness, group, size);
  integer g = {{0}};
  int count = 0;
  for (int i = 0; i < size; i++) {
    const group_member *member = &group->members[i];
    integer weight = {{1}}, product;
    if (i > 0) draw_weight(&weight, seed, i);
    scalar_multiply(&product, &weight, &member->scalars.s);
    scalar_add(&g, &g, &product);
    scalar_multiply(&product, &weight, &member->scalars.minus_e);
    split_into_terms_var(&group->terms[count], &product, member->key.entry, POINT_WIDTH);
    count += 2;
    integer_negate_if(&weight, -1);
    if (i > 0) set_term_var(&group->terms[count++], &weight, member->r.entry, POINT_WIDTH);
  }
  paired_point sum;
  bool is_point = combine_var(&sum, &g, group->terms, count, multiples);
  return is_same_point_var(&sum, &group->members[0].r.entry[0]) && is_point;
}

// Sets the verdict of each claim, and returns whether some well-formed one is false. A caller who
// expects that passes NULL for the 32 bytes of randomness, and no sum is tried.
INLINE bool schnorr_verify_group_var(schnorr_claim *claims, int count, const uint8_t *randomness,
                                     schnorr_group *group, generator_multiples *multiples) {
  int size = read_group_var(group, claims, count);
  bool all_hold = randomness && size > 0 && group_holds_var(group, size, randomness, multiples);
  bool some_fail = false;
  for (group_member *member = group->members; member < group->members + size; member++) {
    member->claim->is_valid = all_hold || equation_holds_var(&member->scalars, &member->r.entry[0],
                                                             &member->key, multiples);
    some_fail |= !member->claim->is_valid;
  }
  return some_fail;
}
