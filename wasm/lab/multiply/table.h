// The precomputed multiples of the windowed algorithms, in the form that the addition takes: where
// it is mixed, they are made affine with one shared inversion.
#pragma once

#include "lab/point.h"

extern point table[MOST_POINTS];

// table[i] = (i + 1)·base: even multiples by doubling, odd ones by adding the base.
OUTLINE void fill_multiples_var(int count, const point *base) {
  point_lift_var(&table[0], base);
  for (int i = 1; i < count; i++) {
    if (i % 2)
      point_double_var(&table[i], &table[i / 2]);
    else
      point_add_var(&table[i], &table[i - 1], &table[0]);
  }
}

INLINE void finish_table_var(int count) {
  if (image.is_mixed && count > 1) points_to_affine_var(table + 1, count - 1, true);
}

// table[i] = (i + 1)·base
INLINE void table_of_multiples_var(int count, const point *base) {
  fill_multiples_var(count, base);
  finish_table_var(count);
}

// table[i] = (2i + 1)·base, in count - 1 additions and one doubling. It uses the room of 2·count -
// 1 points.
OUTLINE void table_of_odd_multiples_var(int count, const point *base) {
  if (image.is_mixed || count == 1) {
    // A mixed addition cannot take 2·base. A doubling per entry costs less than making it affine.
    fill_multiples_var(2 * count - 1, base);
    for (int i = 1; i < count; i++) point_copy(&table[i], &table[2 * i]);
  } else {
    point *twice = &table[count];
    point_lift_var(&table[0], base);
    point_double_var(twice, &table[0]);
    for (int i = 1; i < count; i++) point_add_var(&table[i], &table[i - 1], twice);
  }
  finish_table_var(count);
}
