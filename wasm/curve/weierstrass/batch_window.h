// One scalar times many points, by fixed windows, all points taking each step together.
#pragma once

#include "base/wipe.h"
#include "curve/parameters.h"
#include "curve/weierstrass/batch_affine.h"
#include "curve/weierstrass/windows.h"

#define BATCH_PAIRS (BATCH_CAPACITY / 2)

// The work area of a batch. Each element holds two points, one in each lane.
typedef struct {
  lane_points sums[BATCH_PAIRS]; // the caller's points, which their products replace
  lane_points addends[BATCH_PAIRS];
  fraction slopes[BATCH_PAIRS];
  lane_points tables[BATCH_PAIRS][TABLE_SIZE]; // P, 3P, ... 31P
} batch;

// Takes the step whose slopes are set: each sum gains the point of the same index in `others`.
OUTLINE void batch_step(batch *b, const lane_points *others, int pairs) {
  divide_all(b->slopes, pairs);
  for (int i = 0; i < pairs; i++)
    add_along(&b->sums[i], &b->sums[i], &others[i].x, &b->slopes[i].numerator);
}

OUTLINE void batch_double(batch *b, int pairs) {
  for (int i = 0; i < pairs; i++) tangent_slope(&b->slopes[i], &b->sums[i]);
  batch_step(b, b->sums, pairs);
}

// No sum may share its x with its addend.
OUTLINE void batch_add(batch *b, int pairs) {
  for (int i = 0; i < pairs; i++) chord_slope(&b->slopes[i], &b->sums[i], &b->addends[i]);
  batch_step(b, b->addends, pairs);
}

// batch_add for any sums. Affine coordinates have no identity, so a mask says whether the sums
// stand for it; this returns the new one. All points have the same prime order and the same scalar.
// So if one sum equals its addend, or its negative, then all do, and the first decides for all.
OUTLINE mask batch_add_complete(batch *b, mask is_identity, int pairs) {
  fraction chord, tangent;
  mask same_x[2], same_y[2];
  chord_slope(&chord, &b->sums[0], &b->addends[0]);
  fe_zero_lanes(same_x, &chord.denominator);
  fe_zero_lanes(same_y, &chord.numerator);
  for (int i = 0; i < pairs; i++) {
    chord_slope(&chord, &b->sums[i], &b->addends[i]);
    tangent_slope(&tangent, &b->sums[i]);
    fe_select(&b->slopes[i].numerator, same_x[0], &tangent.numerator, &chord.numerator);
    fe_select(&b->slopes[i].denominator, same_x[0], &tangent.denominator, &chord.denominator);
  }
  batch_step(b, b->addends, pairs);
  for (int i = 0; i < pairs; i++)
    lane_points_select(&b->sums[i], is_identity, &b->addends[i], &b->sums[i]);
  return ~is_identity & same_x[0] & ~same_y[0];
}

OUTLINE void batch_build_tables(batch *b, int pairs) {
  for (int i = 0; i < pairs; i++) lane_points_copy(&b->tables[i][0], &b->sums[i]);
  batch_double(b, pairs);
  for (int i = 0; i < pairs; i++) {
    lane_points_copy(&b->addends[i], &b->sums[i]);
    lane_points_copy(&b->sums[i], &b->tables[i][0]);
  }
  for (int entry = 1; entry < TABLE_SIZE; entry++) {
    batch_add(b, pairs);
    for (int i = 0; i < pairs; i++) lane_points_copy(&b->tables[i][entry], &b->sums[i]);
  }
}

// points[i] = coefficient·P, reading every entry.
OUTLINE void batch_read(batch *b, lane_points *points, int32_t coefficient, int pairs) {
  mask choices[TABLE_SIZE], negative = mask_if_negative(coefficient);
  for (int entry = 0; entry < TABLE_SIZE; entry++)
    choices[entry] = coefficient_selects(coefficient, entry);
  for (int i = 0; i < pairs; i++) {
    lane_points chosen;
    lane_points_copy(&chosen, &b->tables[i][0]);
    for (int entry = 1; entry < TABLE_SIZE; entry++)
      lane_points_select(&chosen, choices[entry], &b->tables[i][entry], &chosen);
    fe negated;
    fe_negate(&negated, &chosen.y);
    fe_select(&points[i].y, negative, &negated, &chosen.y);
    fe_copy(&points[i].x, &chosen.x);
  }
}

// Maps the addends by (x, y) -> (βx, y), for the second part of a split scalar.
INLINE void batch_map_addends(batch *b, int pairs) {
#if CURVE_HAS_GLV
  fe beta;
  fe_load(&beta, GLV_BETA);
  for (int i = 0; i < pairs; i++) fe_mul(&b->addends[i].x, &b->addends[i].x, &beta);
#else
  (void)b;
  (void)pairs;
#endif
}

// b->sums[i] = k·b->sums[i], for the first `pairs`.
OUTLINE void batch_multiply(batch *b, const windowed_scalar *k, int pairs) {
  batch_build_tables(b, pairs);
  mask is_identity = 0;
  for (int window = WINDOWS - 1; window >= 0; window--) {
    bool is_top = window == WINDOWS - 1;
    for (int i = 0; i < WINDOW_BITS && !is_top; i++) batch_double(b, pairs);
    for (int part = 0; part < PARTS; part++) {
      bool is_first = is_top && part == 0;
      batch_read(b, is_first ? b->sums : b->addends, k->coefficient[part][window], pairs);
      if (part == 1) batch_map_addends(b, pairs);
      if (is_first) continue;
      if (window > 0)
        batch_add(b, pairs);
      else
        is_identity = batch_add_complete(b, is_identity, pairs);
    }
  }
}

// The tables go too: a point may itself be a shared secret.
INLINE void batch_wipe(batch *b, int pairs) {
  wipe(b->sums, (size_t)pairs * sizeof *b->sums);
  wipe(b->addends, (size_t)pairs * sizeof *b->addends);
  wipe(b->slopes, (size_t)pairs * sizeof *b->slopes);
  wipe(b->tables, (size_t)pairs * sizeof *b->tables);
}
