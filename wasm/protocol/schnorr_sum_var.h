// Verifying many signatures by one sum, as in "Batch Verification" of BIP-340.
//
// Each equation R + e·P - s·G = 0 gets a weight, and their sum is tested. The first weight is 1,
// and the others are drawn from 2^128 values, none of them zero modulo n. If only the first
// equation is false, the sum is not zero. If another one is, then at most one value of its weight
// makes the sum zero. If all are true, the sum always holds.
#pragma once

#include "curve/weierstrass/buckets_var.h"
#include "protocol/schnorr_verify_var.h"

// A scalar times the point that has this x and an even y.
typedef struct {
  const uint8_t *x;
  integer scalar;
} multiple;

// Square roots are long chains of squares, which run faster side by side. An even number.
#define LIFTED_TOGETHER 8

// At most half of the slots are ever taken.
#define SLOTS (4 * SUM_CAPACITY)

// The work area of a sum. Keys and nonces with the same x share one multiple, so a signer who
// occurs many times costs one square root and one pair of terms.
typedef struct {
  multiple multiples[2 * SUM_CAPACITY];
  int count;
  multiple *slots[SLOTS]; // a hash table of the multiples, by their x
  uint64_t salt;          // of that hash, so that nobody can choose keys that crowd one slot
  buckets buckets;
} schnorr_sum;

INLINE multiple *new_multiple(schnorr_sum *sum, const uint8_t *x) {
  multiple *r = &sum->multiples[sum->count++];
  *r = (multiple){.x = x};
  return r;
}

// Adds k to the scalar of the point with this x.
OUTLINE void merge_multiple_var(schnorr_sum *sum, const uint8_t *x, const integer *k) {
  uint64_t hash = 0;
  for (int i = 0; i < FIELD_BYTES; i++) hash = (hash ^ hash >> 32 ^ x[i]) * (sum->salt | 1);
  uint32_t slot = (uint32_t)(hash >> 32) % SLOTS;
  while (sum->slots[slot] && !is_same_field_bytes_var(sum->slots[slot]->x, x))
    slot = (slot + 1) % SLOTS;
  if (!sum->slots[slot]) sum->slots[slot] = new_multiple(sum, x);
  scalar_add(&sum->slots[slot]->scalar, &sum->slots[slot]->scalar, k);
}

// The weights come from a hash of fresh randomness and of every claim: its s, and its challenge,
// which is a hash of all the rest. The randomness hides the weights from whoever chose the claims.
// Should it be known, changing a claim still changes all of them.
INLINE void seed_weights(uint8_t seed[SHA256_BYTES], const uint8_t randomness[SHA256_BYTES],
                         const schnorr_claim *claims, int count) {
  sha256 hash;
  sha256_begin(&hash);
  sha256_absorb(&hash, randomness, SHA256_BYTES);
  for (int i = 0; i < count; i++) {
    sha256_absorb(&hash, claims[i].signature.s, FIELD_BYTES);
    sha256_absorb(&hash, claims[i].challenge, SHA256_BYTES);
  }
  sha256_end(seed, &hash);
}

// The bytes of two weights: those of the claims `index` and `index` + 1.
INLINE void draw_weights(uint8_t digest[SHA256_BYTES], const uint8_t seed[SHA256_BYTES],
                         int32_t index) {
  _Static_assert(2 * SHORT_SCALAR_BYTES <= SHA256_BYTES, "two weights in a digest");
  sha256 hash;
  sha256_begin(&hash);
  sha256_absorb(&hash, seed, SHA256_BYTES);
  sha256_absorb(&hash, &index, sizeof index);
  sha256_end(digest, &hash);
}

// Collects the weighted equations as multiples, and the scalar of G. The first R comes first, with
// a scalar of zero, and is merged with no other point: it goes to the other side of the equation,
// so that a good sum is not the identity. Returns false if some s is not below n.
INLINE bool weigh_claims_var(schnorr_sum *sum, integer *of_generator, const schnorr_claim *claims,
                             int count, const uint8_t randomness[SHA256_BYTES]) {
  uint8_t seed[SHA256_BYTES], digest[SHA256_BYTES];
  seed_weights(seed, randomness, claims, count);
  __builtin_memcpy(&sum->salt, seed, sizeof sum->salt);
  for (int i = 0; i < SLOTS; i++) sum->slots[i] = NULL;
  sum->count = 0;
  new_multiple(sum, claims[0].signature.r);
  *of_generator = (integer){{0}};

  for (int i = 0; i < count; i++) {
    integer weight = {{0}}, s, e;
    if (!read_schnorr_scalars_var(&s, &e, &claims[i])) return false;
    if (i % 2 == 0) draw_weights(digest, seed, i);
    if (i > 0) integer_from_bytes(&weight, &digest[i % 2 * SHORT_SCALAR_BYTES], SHORT_SCALAR_BYTES);
    integer_add_small(&weight, 1);
    if (i > 0) merge_multiple_var(sum, claims[i].signature.r, &weight);
    scalar_multiply(&e, &weight, &e);
    merge_multiple_var(sum, claims[i].public_key, &e);
    scalar_multiply(&s, &weight, &s);
    scalar_subtract(of_generator, of_generator, &s);
  }
  return true;
}

// The points of 1 to LIFTED_TOGETHER multiples. Returns false if some x belongs to no point. An odd
// count has its last point twice.
OUTLINE bool lift_points_var(paired_affine points[LIFTED_TOGETHER], const multiple *multiples,
                             int count) {
  enum { PAIRS = LIFTED_TOGETHER / 2 };
  fe x[PAIRS], squares[PAIRS], y[PAIRS], runs[PAIRS][RUN_LENGTHS];
  integer values[2];
  int pairs = (count + 1) / 2;
  for (int i = 0; i < pairs; i++) {
    const multiple *first = &multiples[2 * i], *second = first + (2 * i + 1 < count);
    if (!read_coordinate(&values[0], first->x)) return false;
    if (!read_coordinate(&values[1], second->x)) return false;
    fe_from_integers(&x[i], values);
    curve_equation(&squares[i], &x[i]);
  }
  power_by_runs(y, squares, pairs, &ROOT_EXPONENT, runs);
  for (int i = 0; i < pairs; i++) {
    fe gap, negated;
    mask is_root[2];
    fe_sqr(&gap, &y[i]);
    cold_sub(&gap, &gap, &squares[i]);
    fe_zero_lanes(is_root, &gap);
    if (!is_root[0] || !is_root[1]) return false;
    fe_to_integers(values, &y[i]);
    mask is_odd[2] = {integer_is_odd(&values[0]), integer_is_odd(&values[1])};
    fe_negate(&negated, &y[i]);
    replace_lanes(&y[i], is_odd, &negated);
    transpose(&points[2 * i], &points[2 * i + 1], &x[i], &y[i]);
  }
  return true;
}

// Whether all of 1 to SUM_CAPACITY claims hold.
INLINE bool schnorr_verify_sum_var(const schnorr_claim *claims, int count,
                                   const uint8_t randomness[SHA256_BYTES], schnorr_sum *sum,
                                   addition_queue *queue) {
  integer of_generator;
  if (!weigh_claims_var(sum, &of_generator, claims, count, randomness)) return false;
  int terms = terms_of_var(&of_generator);
  for (int i = 0; i < sum->count; i++) terms += terms_of_var(&sum->multiples[i].scalar);
  begin_buckets_var(&sum->buckets, terms, queue);

  paired_affine generator, points[LIFTED_TOGETHER], minus_first_r;
  load_pair(&generator, CURVE_GX, CURVE_GY);
  add_multiple_var(&sum->buckets, &of_generator, &generator);
  for (int start = 0; start < sum->count; start += LIFTED_TOGETHER) {
    const multiple *next = &sum->multiples[start];
    int size = sum->count - start < LIFTED_TOGETHER ? sum->count - start : LIFTED_TOGETHER;
    if (!lift_points_var(points, next, size)) return false;
    if (start == 0) fe_scale_lanes(&minus_first_r, &points[0], 1, -1);
    for (int i = 0; i < size; i++) add_multiple_var(&sum->buckets, &next[i].scalar, &points[i]);
  }
  return buckets_add_up_to_var(&sum->buckets, &minus_first_r);
}
