// A public multiple of the generator, on a curve with a GLV split, with no doublings. The scalar is
// split into halves, and both read the same tables, one in each lane. So the tables need cover only
// half a scalar's length, and can have wide windows.
#pragma once

#include "curve/weierstrass/affine_sums_var.h"
#include "curve/weierstrass/lane_sums.h"
#include "scalar/glv.h"
#include "scalar/recode.h"

// Below, w is GENERATOR_WINDOW_BITS.
#define GENERATOR_WINDOWS ((GLV_HALF_BITS + GENERATOR_WINDOW_BITS - 1) / GENERATOR_WINDOW_BITS)
#define GENERATOR_ENTRIES (1 << (GENERATOR_WINDOW_BITS - 1))

// Start it at zero.
typedef struct {
  affine_sum entry[GENERATOR_WINDOWS][GENERATOR_ENTRIES]; // entry[i][j] = (2j + 1)·2^(wi)·G
  bool is_built; // set last, so that a build that is cut short starts again
} generator_tables;

// r = (first | second), from two constants.
OUTLINE void load_pair(fe *r, const int64_t first[FE_LIMBS], const int64_t second[FE_LIMBS]) {
  fe other;
  cold_load(r, first);
  cold_load(&other, second);
  cold_pair(r, r, 0, &other, 1);
}

// Two odd halves of any scalar k, with k·P = halves[0]·P + halves[1]·(βx, y).
OUTLINE void split_scalar(integer halves[2], const integer *k) {
  integer odd;
  make_odd(&odd, k);
  glv_split(halves, &odd);
}

// Each round doubles the filled part of every window. With B for a window's first entry and f
// entries filled, the next f are those plus the step 2f·B.
OUTLINE void build_generator_tables_var(generator_tables *tables, addition_queue *queue) {
  affine_sum steps[GENERATOR_WINDOWS];
  paired_point power;
  load_pair(&power.xy, CURVE_GX, CURVE_GY);
  cold_load(&power.z, FE_ONE);
  for (int i = 0; i < GENERATOR_WINDOWS; i++) {
    for (int j = 0; j < GENERATOR_ENTRIES; j++) tables->entry[i][j].has_point = j == 0;
    paired_to_affine(&tables->entry[i][0].point, &power);
    cold_copy(&steps[i].point, &tables->entry[i][0].point);
    steps[i].has_point = true;
    paired_double_times(&power, GENERATOR_WINDOW_BITS);
  }

  queue->length = 0;
  for (int filled = 1; filled < GENERATOR_ENTRIES; filled *= 2) {
    for (int i = 0; i < GENERATOR_WINDOWS; i++) add_to_sum_var(queue, &steps[i], &steps[i].point);
    finish_sums_var(queue);
    for (int i = 0; i < GENERATOR_WINDOWS; i++) {
      for (affine_sum *entry = tables->entry[i]; entry < tables->entry[i] + filled; entry++) {
        add_to_sum_var(queue, entry + filled, &entry->point);
        add_to_sum_var(queue, entry + filled, &steps[i].point);
      }
    }
    finish_sums_var(queue);
  }
  mark_complete(&tables->is_built);
}

// r = the part of an odd half that one window stands for, times G. The coefficients are those of
// scalar/recode.h, for wider windows.
INLINE void read_generator_var(paired_affine *r, const generator_tables *tables,
                               const integer *half, int window) {
  int32_t coefficient = regular_coefficient(half, window, GENERATOR_WINDOWS, GENERATOR_WINDOW_BITS);
  const paired_affine *entry = &tables->entry[window][__builtin_abs(coefficient) / 2].point;
  fe_scale_lanes(r, entry, 1, coefficient < 0 ? -1 : 1);
}

// r = k·G for any scalar k, or else Z = 0, if some addition meets equal or opposite points.
OUTLINE void try_multiply_generator_var(paired_point *r, const integer *k,
                                        const generator_tables *tables) {
  integer halves[2];
  split_scalar(halves, k);
  lane_sums sums;
  for (int window = 0; window < GENERATOR_WINDOWS; window++) {
    paired_affine entries[2];
    lane_points both;
    for (int i = 0; i < 2; i++) read_generator_var(&entries[i], tables, &halves[i], window);
    transpose(&both.x, &both.y, &entries[0], &entries[1]);
    if (window == 0)
      lane_sums_start(&sums, &both);
    else
      lane_sums_add(&sums, &both);
  }
  fe map_second_lane;
  load_pair(&map_second_lane, FE_ONE, GLV_BETA);
  fe_mul(&sums.x, &sums.x, &map_second_lane);
  lane_sums_total(r, &sums);
}
