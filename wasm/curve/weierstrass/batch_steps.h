// Many affine sums that take each step together, so that every step costs one inversion in all.
#pragma once

#include "base/wipe.h"
#include "curve/parameters.h"
#include "curve/weierstrass/batch_affine.h"

#define BATCH_PAIRS (BATCH_CAPACITY / 2)

// Each element holds two points, one in each lane. Each mask is about one point.
typedef struct {
  lane_points sums[BATCH_PAIRS], addends[BATCH_PAIRS];
  fraction slopes[BATCH_PAIRS];
  // Affine coordinates have no identity. Where this is set, the sum stands for it, and holds some
  // other point of the curve. Only batch_add_complete heeds it.
  mask is_identity[BATCH_CAPACITY];
  mask cancels[BATCH_CAPACITY]; // within batch_add_complete: the addend is minus the sum
  // For points that are images, each on a curve of its own, as without_root.h explains.
  fe g[BATCH_PAIRS], a[BATCH_PAIRS];
} batch;

// `own_a` is the batch's `a` if its points are images, and NULL if they lie on the curve itself.
INLINE const fe *own_a_of(const fe *own_a, int pair) {
  return !CURVE_A_IS_ZERO && own_a ? &own_a[pair] : NULL;
}

// results[i] = sums[i] + others[i], along the slopes that are set.
OUTLINE void batch_step(batch *b, lane_points *results, const lane_points *others, int pairs) {
  fraction *slopes = b->slopes;
  divide_all(slopes, pairs);
  // All squares come first, so that no product waits for the one before it. Each takes the place of
  // a denominator, which is no longer needed.
  for (int i = 0; i < pairs; i++) fe_sqr(&slopes[i].denominator, &slopes[i].numerator);
  for (int i = 0; i < pairs; i++)
    add_along(&results[i], &b->sums[i], &others[i].x, &slopes[i].numerator, &slopes[i].denominator);
}

// results[i] = 2·sums[i]. The results are the batch's own sums or addends.
OUTLINE void batch_double(batch *b, lane_points *results, int pairs, const fe *own_a) {
  for (int i = 0; i < pairs; i++) tangent_slope(&b->slopes[i], &b->sums[i], own_a_of(own_a, i));
  batch_step(b, results, b->sums, pairs);
}

// sums[i] += addends[i]. No sum may share its x with its addend.
OUTLINE void batch_add(batch *b, int pairs) {
  for (int i = 0; i < pairs; i++) chord_slope(&b->slopes[i], &b->sums[i], &b->addends[i]);
  batch_step(b, b->sums, b->addends, pairs);
}

// batch_add for any sums, the identity too. A sum that shares its x with its addend is doubled,
// which is right if the two are equal, and leaves a point of the curve if they cancel.
OUTLINE void batch_add_complete(batch *b, int pairs, const fe *own_a) {
  for (int i = 0; i < pairs; i++) {
    fraction *slope = &b->slopes[i], tangent;
    mask same_x[2], same_y[2];
    chord_slope(slope, &b->sums[i], &b->addends[i]);
    tangent_slope(&tangent, &b->sums[i], own_a_of(own_a, i));
    fe_zero_lanes(same_x, &slope->denominator);
    fe_zero_lanes(same_y, &slope->numerator);
    replace_lanes(&slope->numerator, same_x, &tangent.numerator);
    replace_lanes(&slope->denominator, same_x, &tangent.denominator);
    for (int lane = 0; lane < 2; lane++) b->cancels[2 * i + lane] = same_x[lane] & ~same_y[lane];
  }
  batch_step(b, b->sums, b->addends, pairs);
  for (int i = 0; i < pairs; i++) {
    replace_lanes(&b->sums[i].x, &b->is_identity[2 * i], &b->addends[i].x);
    replace_lanes(&b->sums[i].y, &b->is_identity[2 * i], &b->addends[i].y);
  }
  for (int i = 0; i < 2 * pairs; i++) b->is_identity[i] = ~b->is_identity[i] & b->cancels[i];
}

// Says that no sum stands for the identity.
INLINE void batch_clear_identities(batch *b, int pairs) {
  wipe(b->is_identity, (size_t)pairs * 2 * sizeof(mask));
}

// r = sum number `index`, as (x | y).
INLINE void batch_take(fe *r, const batch *b, int index) {
  fe both[2];
  transpose(&both[0], &both[1], &b->sums[index / 2].x, &b->sums[index / 2].y);
  cold_copy(r, &both[index % 2]);
}

INLINE void batch_wipe(batch *b, int pairs) {
  wipe(b->sums, (size_t)pairs * sizeof *b->sums);
  wipe(b->addends, (size_t)pairs * sizeof *b->addends);
  wipe(b->slopes, (size_t)pairs * sizeof *b->slopes);
  wipe(b->cancels, (size_t)pairs * 2 * sizeof(mask));
  batch_clear_identities(b, pairs);
  wipe(b->g, (size_t)pairs * sizeof *b->g);
  wipe(b->a, (size_t)pairs * sizeof *b->a);
}
