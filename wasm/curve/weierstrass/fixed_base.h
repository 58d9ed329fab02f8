// Multiples of a point that is used again and again, with no doublings: each window has a table of
// its own. The point is the generator or a prepared peer, so the tables hold nothing secret.
//
// An addition goes wrong only if its operands have a sum or a difference that is a multiple of n,
// when each is taken as an integer multiple of the point. Below the top window that cannot happen.
// With B = 2^WINDOW_BITS, every coefficient is odd and below B in size, and so:
//
// - A sum of one or more windows below i is not zero, since its lowest coefficient is odd, and is
//   below B^i in size. The entry of window i is at least B^i in size, so the two cannot cancel.
// - The even windows sum to an odd number and the odd ones to an even number, so neither can they.
// - All of these sums and differences are below B^(FULL_WINDOWS - 1) in size, which n is not.
//
// So only the top window needs the complete addition.
#pragma once

#include "curve/weierstrass/batch_steps.h"
#include "curve/weierstrass/lane_sums.h"
#include "curve/weierstrass/paired_table.h"

typedef struct {
  paired_table window[FULL_WINDOWS]; // window i has the multiples of B^i·P
} point_tables;

// Entry `entry` of the window in one lane of a pair. An odd number of windows has its last twice.
INLINE fe *entry_in_lane(point_tables *tables, int pair, int lane, int entry) {
  int window = 2 * pair + lane;
  return &tables->window[window - (window == FULL_WINDOWS)].entry[entry];
}

// The tables of p, a point of order n. All windows are filled together, as one batch in `work`.
OUTLINE void build_tables(point_tables *tables, const paired_affine *p, batch *work) {
  _Static_assert(FULL_WINDOWS <= BATCH_PAIRS, "a slope for every window");
  paired_point power;
  paired_from_affine(&power, p);
  for (int window = 0; window < FULL_WINDOWS; window++) {
    if (window > 0) paired_double_times(&power, WINDOW_BITS);
    cold_copy(&tables->window[window].entry[0], &power.xy);
    cold_load(&work->slopes[window].numerator, FE_ONE);
    cold_pair(&work->slopes[window].denominator, &power.z, 1, &power.z, 1);
  }
  divide_all(work->slopes, FULL_WINDOWS);
  for (int window = 0; window < FULL_WINDOWS; window++) {
    fe *first = &tables->window[window].entry[0];
    paired_rescale(first, first, &work->slopes[window].numerator);
  }

  const int pairs = (FULL_WINDOWS + 1) / 2;
  lane_points *sums = work->sums;
  for (int i = 0; i < pairs; i++)
    transpose(&sums[i].x, &sums[i].y, entry_in_lane(tables, i, 0, 0),
              entry_in_lane(tables, i, 1, 0));
  batch_double(work, work->addends, pairs, NULL);
  for (int entry = 1; entry < TABLE_SIZE; entry++) {
    batch_add(work, pairs);
    for (int i = 0; i < pairs; i++)
      transpose(entry_in_lane(tables, i, 0, entry), entry_in_lane(tables, i, 1, entry), &sums[i].x,
                &sums[i].y);
  }
}

// A scalar from 1 to n - 1, as the coefficient of each window.
typedef struct {
  int8_t coefficient[FULL_WINDOWS];
} fixed_scalar;

OUTLINE void fix_scalar(fixed_scalar *r, const integer *k) {
  integer odd;
  make_odd(&odd, k);
  recode(r->coefficient, FULL_WINDOWS, &odd);
}

// r = k·P for k in 1..n-1, from the tables of P.
OUTLINE void multiply_fixed(paired_point *r, const integer *k, const point_tables *tables) {
  fixed_scalar fixed;
  fix_scalar(&fixed, k);
  const int8_t *coefficients = fixed.coefficient;

  // The even windows are summed in lane 0 and the odd ones in lane 1, but for the last one or two.
  const int top = FULL_WINDOWS - 1, in_lanes = top - top % 2;
  _Static_assert(FULL_WINDOWS >= 3, "a window for each lane, besides the top one");
  lane_sums sums;
  for (int window = 0; window < in_lanes; window += 2) {
    lane_points entries;
    table_read(&entries.x, &tables->window[window], coefficients[window]);
    table_read(&entries.y, &tables->window[window + 1], coefficients[window + 1]);
    transpose(&entries.x, &entries.y, &entries.x, &entries.y);
    if (window == 0)
      lane_sums_start(&sums, &entries);
    else
      lane_sums_add(&sums, &entries);
  }
  lane_sums_total(r, &sums);

  for (int window = in_lanes; window <= top; window++) {
    paired_affine entry;
    table_read(&entry, &tables->window[window], coefficients[window]);
    if (window < top)
      paired_add(r, &entry);
    else
      paired_add_complete(r, &entry);
  }
}

// The generator's tables. They are computed on first use, which is cheaper than downloading them.
// Start them at zero.
typedef struct {
  point_tables tables;
  bool is_built; // set last, so that a build that is cut short starts again
  batch work;
} base_tables;

OUTLINE const point_tables *built_base_tables(base_tables *base) {
  if (!base->is_built) {
    fe generator, y;
    cold_load(&generator, CURVE_GX);
    cold_load(&y, CURVE_GY);
    cold_pair(&generator, &generator, 0, &y, 1);
    build_tables(&base->tables, &generator, &base->work);
    mark_complete(&base->is_built);
  }
  return &base->tables;
}

// r = k·G for k in 1..n-1.
INLINE void multiply_base(paired_affine *r, const integer *k, base_tables *base) {
  paired_point product;
  multiply_fixed(&product, k, built_base_tables(base));
  paired_to_affine(r, &product);
}
