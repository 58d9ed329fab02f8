// One scalar times many points, by fixed windows, all points taking each step together.
#pragma once

#include "base/wipe.h"
#include "curve/weierstrass/batch_affine.h"
#include "curve/weierstrass/windows.h"

// The caller fills in the points, and finds the products in their place.
static lane_points batch_sums[BATCH_PAIRS];

static lane_points batch_addends[BATCH_PAIRS];
static fraction batch_slopes[BATCH_PAIRS];
static lane_points batch_tables[BATCH_PAIRS][TABLE_SIZE]; // P, 3P, ... 31P: public

// Takes the step whose slopes are set: each sum gains the point of the same index in `others`.
OUTLINE void batch_step(const lane_points *others, int pairs) {
  divide_all(batch_slopes, pairs);
  for (int i = 0; i < pairs; i++)
    add_along(&batch_sums[i], &batch_sums[i], &others[i].x, &batch_slopes[i].numerator);
}

OUTLINE void batch_double(int pairs) {
  for (int i = 0; i < pairs; i++) tangent_slope(&batch_slopes[i], &batch_sums[i]);
  batch_step(batch_sums, pairs);
}

// No sum may share its x with its addend.
OUTLINE void batch_add(int pairs) {
  for (int i = 0; i < pairs; i++) chord_slope(&batch_slopes[i], &batch_sums[i], &batch_addends[i]);
  batch_step(batch_addends, pairs);
}

// batch_add for any sums. Affine coordinates have no identity, so a mask says whether the sums
// stand for it; this returns the new one. The group has prime order and the scalar is shared, so
// whatever befalls the first point befalls them all.
OUTLINE mask batch_add_complete(mask is_identity, int pairs) {
  fraction chord, tangent;
  mask same_x[2], same_y[2];
  chord_slope(&chord, &batch_sums[0], &batch_addends[0]);
  fe_is_zero(same_x, &chord.denominator);
  fe_is_zero(same_y, &chord.numerator);
  for (int i = 0; i < pairs; i++) {
    chord_slope(&chord, &batch_sums[i], &batch_addends[i]);
    tangent_slope(&tangent, &batch_sums[i]);
    fe_select(&batch_slopes[i].numerator, same_x[0], &tangent.numerator, &chord.numerator);
    fe_select(&batch_slopes[i].denominator, same_x[0], &tangent.denominator, &chord.denominator);
  }
  batch_step(batch_addends, pairs);
  for (int i = 0; i < pairs; i++)
    lane_points_select(&batch_sums[i], is_identity, &batch_addends[i], &batch_sums[i]);
  return ~is_identity & same_x[0] & ~same_y[0];
}

OUTLINE void batch_build_tables(int pairs) {
  for (int i = 0; i < pairs; i++) lane_points_copy(&batch_tables[i][0], &batch_sums[i]);
  batch_double(pairs);
  for (int i = 0; i < pairs; i++) {
    lane_points_copy(&batch_addends[i], &batch_sums[i]);
    lane_points_copy(&batch_sums[i], &batch_tables[i][0]);
  }
  for (int entry = 1; entry < TABLE_SIZE; entry++) {
    batch_add(pairs);
    for (int i = 0; i < pairs; i++) lane_points_copy(&batch_tables[i][entry], &batch_sums[i]);
  }
}

// points[i] = digit·P, reading every entry.
OUTLINE void batch_read(lane_points *points, int32_t digit, int pairs) {
  mask choices[TABLE_SIZE], negative = mask_if_negative(digit);
  for (int entry = 0; entry < TABLE_SIZE; entry++) choices[entry] = digit_selects(digit, entry);
  for (int i = 0; i < pairs; i++) {
    lane_points chosen;
    lane_points_copy(&chosen, &batch_tables[i][0]);
    for (int entry = 1; entry < TABLE_SIZE; entry++)
      lane_points_select(&chosen, choices[entry], &batch_tables[i][entry], &chosen);
    fe negated;
    fe_negate(&negated, &chosen.y);
    fe_select(&points[i].y, negative, &negated, &chosen.y);
    fe_copy(&points[i].x, &chosen.x);
  }
}

// Maps the addends by (x, y) -> (βx, y), for the second part of a split scalar.
INLINE void batch_map_addends(int pairs) {
#if CURVE_HAS_GLV
  fe beta;
  fe_load(&beta, GLV_BETA);
  for (int i = 0; i < pairs; i++) fe_mul(&batch_addends[i].x, &batch_addends[i].x, &beta);
#else
  (void)pairs;
#endif
}

// batch_sums[i] = k·batch_sums[i], for the first `pairs`.
OUTLINE void batch_multiply(const windowed_scalar *k, int pairs) {
  batch_build_tables(pairs);
  mask is_identity = 0;
  for (int window = WINDOWS - 1; window >= 0; window--) {
    bool is_top = window == WINDOWS - 1;
    for (int i = 0; i < WINDOW_BITS && !is_top; i++) batch_double(pairs);
    for (int part = 0; part < PARTS; part++) {
      bool is_first = is_top && part == 0;
      batch_read(is_first ? batch_sums : batch_addends, k->digit[part][window], pairs);
      if (part == 1) batch_map_addends(pairs);
      if (is_first) continue;
      if (window > 0)
        batch_add(pairs);
      else
        is_identity = batch_add_complete(is_identity, pairs);
    }
  }
}

INLINE void batch_wipe(int pairs) {
  wipe(batch_sums, (size_t)pairs * sizeof *batch_sums);
  wipe(batch_addends, (size_t)pairs * sizeof *batch_addends);
  wipe(batch_slopes, (size_t)pairs * sizeof *batch_slopes);
}
