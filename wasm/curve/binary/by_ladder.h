// The multiplication of multiply.h on any binary curve, by the Montgomery ladder.
#pragma once

#include "curve/binary/codec.h"
#include "curve/binary/lopez_dahab_x.h"
#include "integer/digits.h"

typedef struct {
  integer k;
  int bits;
} multiplier;

INLINE void multiplier_of(multiplier *r, const integer *k, int bits) {
  r->k = *k;
  r->bits = bits;
}

// r = ([k]P, [k + 1]P) for P = (x, ·) with x ≠ 0.
OUTLINE void binary_ladder(x_ladder *r, const multiplier *by, const fe *x) {
  fe_factor times_x;
  fe_prepare(&times_x, x);
  x_ladder_start(r, x);
  mask swapped = 0;
  for (int i = by->bits - 1; i >= 0; i--) {
    mask bit = mask_if_odd((uint32_t)integer_bits(&by->k, i));
    x_ladder_swap(r, swapped ^ bit);
    swapped = bit;
    x_ladder_step(r, &times_x);
  }
  x_ladder_swap(r, swapped);
}

INLINE void multiply_x(encoded_point *p, fe *denominator, const multiplier *k) {
  x_ladder ladder;
  binary_ladder(&ladder, k, &p->x);
  fe_copy(&p->x, &ladder.low.x);
  fe_copy(denominator, &ladder.low.z);
}

INLINE void multiply_whole(encoded_point *p, const multiplier *k, form to) {
  x_ladder ladder;
  binary_ladder(&ladder, k, &p->x);
  if (to == FORM_COLLAPSED) {
    change_form(p, FORM_COLLAPSED);
    p->bit ^= x_ladder_collapse(&p->x, &ladder, &p->x, fe_invert);
  } else {
    change_form(p, FORM_UNCOMPRESSED);
    x_ladder_recover(&p->x, &p->y, &ladder, &p->x, &p->y, fe_invert);
  }
}
