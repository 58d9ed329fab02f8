// One scalar times many points, by fixed windows, all points taking each step together.
#pragma once

#include "curve/weierstrass/batch_steps.h"
#include "curve/weierstrass/scan.h"
#include "curve/weierstrass/windows.h"

// P, 3P, ... 31P, of the point in each lane.
typedef struct {
  fe x[TABLE_SIZE], y[TABLE_SIZE];
} lane_table;

// tables[i] = the odd multiples of b->sums[i].
OUTLINE void batch_build_tables(lane_table *tables, batch *b, int pairs, const fe *own_a) {
  batch_double(b, b->addends, pairs, own_a);
  for (int entry = 0; entry < TABLE_SIZE; entry++) {
    if (entry > 0) batch_add(b, pairs);
    for (int i = 0; i < pairs; i++) {
      cold_copy(&tables[i].x[entry], &b->sums[i].x);
      cold_copy(&tables[i].y[entry], &b->sums[i].y);
    }
  }
}

// points[i] = coefficient·P, reading every entry.
OUTLINE void batch_read(lane_points *points, const lane_table *tables, int32_t coefficient,
                        int pairs) {
  mask negative = mask_if_negative(coefficient);
  for (int i = 0; i < pairs; i++) {
    fe y, negated;
    scan_table(&points[i].x, tables[i].x, coefficient);
    scan_table(&y, tables[i].y, coefficient);
    fe_negate(&negated, &y);
    fe_select(&points[i].y, negative, &negated, &y);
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

// b->sums[i] = k·b->sums[i], for the first `pairs`. `tables` is room for as many tables.
OUTLINE void batch_multiply(batch *b, const windowed_scalar *k, int pairs, const fe *own_a,
                            lane_table *tables) {
  batch_build_tables(tables, b, pairs, own_a);
  batch_clear_identities(b, pairs);
  for (int window = WINDOWS - 1; window >= 0; window--) {
    bool is_top = window == WINDOWS - 1;
    for (int i = 0; i < WINDOW_BITS && !is_top; i++) batch_double(b, b->sums, pairs, own_a);
    for (int part = 0; part < PARTS; part++) {
      bool is_first = is_top && part == 0;
      batch_read(is_first ? b->sums : b->addends, tables, k->coefficient[part][window], pairs);
      if (part == 1) batch_map_addends(b, pairs);
      if (is_first) continue;
      if (window > 0)
        batch_add(b, pairs);
      else
        batch_add_complete(b, pairs, own_a);
    }
  }
}
