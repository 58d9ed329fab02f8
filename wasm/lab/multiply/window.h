// The fixed window, or 2^w-ary method: w doublings for each digit, and an addition unless it is
// zero.
#pragma once

#include "lab/multiply/scalar.h"
#include "lab/multiply/table.h"

// For widths 1 to 5.
OUTLINE void multiply_window_var(point *r, const scalar *k, const point *base, int width) {
  table_of_multiples_var((1 << width) - 1, base);

  int top = (scalar_length_var(k) - 1) / width * width;
  point_copy(r, &table[scalar_window(k, top, width) - 1]);
  announce(NOTE_SCAN);
  for (int position = top - width; position >= 0; position -= width) {
    for (int i = 0; i < width; i++) point_double_var(r, r);
    int digit = scalar_window(k, position, width);
    if (digit) point_add_var(r, r, &table[digit - 1]);
  }
  points_to_affine_var(r, 1, false);
}
