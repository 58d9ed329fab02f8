// The Montgomery ladder on a binary curve, in constant time.
#pragma once

#include "curve/binary/lopez_dahab_x.h"
#include "integer/digits.h"

// r = ([k]P, [k + 1]P) for P = (x, ·) with x ≠ 0, and 0 <= k < 2^bits. Only `bits` is public.
OUTLINE void binary_ladder(x_ladder *r, const integer *k, int bits, const fe *x) {
  fe_factor times_x;
  fe_prepare(&times_x, x);
  x_ladder_start(r, x);
  mask swapped = 0;
  for (int i = bits - 1; i >= 0; i--) {
    mask bit = mask_if_odd((uint32_t)integer_bits(k, i));
    x_ladder_swap(r, swapped ^ bit);
    swapped = bit;
    x_ladder_step(r, &times_x);
  }
  x_ladder_swap(r, swapped);
}
