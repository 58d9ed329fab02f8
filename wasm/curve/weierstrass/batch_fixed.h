// Many scalars times one point that has tables. fixed_base.h says which additions can go wrong.
#pragma once

#include "curve/weierstrass/fixed_base.h"

// Sum number i of the batch = scalars[i]·P, for i below `count`, and none is the identity. An odd
// count leaves the last lane a copy of its neighbour.
OUTLINE void batch_multiply_fixed(batch *b, const fixed_scalar *scalars, int count,
                                  const point_tables *tables) {
  int pairs = (count + 1) / 2;
  batch_clear_identities(b, pairs);
  for (int window = 0; window < FULL_WINDOWS; window++) {
    lane_points *points = window == 0 ? b->sums : b->addends;
    for (int i = 0; i < pairs; i++) {
      paired_affine entries[2];
      for (int lane = 0; lane < 2; lane++) {
        const fixed_scalar *k = &scalars[2 * i + lane - (2 * i + lane == count)];
        table_read(&entries[lane], &tables->window[window], k->coefficient[window]);
      }
      transpose(&points[i].x, &points[i].y, &entries[0], &entries[1]);
    }
    if (window == FULL_WINDOWS - 1)
      batch_add_complete(b, pairs, NULL);
    else if (window > 0)
      batch_add(b, pairs);
  }
}
