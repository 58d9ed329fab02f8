// The Montgomery ladder, which keeps q = p + base. For l bits: one doubling and l - 1 steps.
#pragma once

#include "lab/multiply/scalar.h"

// (p, q) = (base, 2·base)
OUTLINE void ladder_start_var(const coordinates *system, point *p, point *q, const point *base) {
  point_lift(system, p, base);
  point_copy(q, p);
  point_double_var(system, q, q);
}

// (p, q) = (2p, p + q)
OUTLINE void ladder_step_var(const coordinates *system, point *p, point *q, const point *base) {
  if (system->step) {
    HOOK(OP_LADDER_STEP);
    system->step(p, q, base);
  } else {
    point_add_var(system, q, p, q);
    point_double_var(system, p, p);
  }
}

// Makes p affine.
OUTLINE void ladder_finish_var(const coordinates *system, point *p, const point *q,
                               const point *base) {
  if (!system->recover) return points_to_affine_var(system, p, 1);
  HOOK(OP_POINT_CONVERT);
  if (!point_is_identity_var(p)) system->recover(p, q, base);
}

OUTLINE void multiply_ladder_var(const coordinates *system, point *r, const scalar *k,
                                 const point *base) {
  point next;
  ladder_start_var(system, r, &next, base);
  HOOK(OP_SCAN);
  int swapped = 0;
  for (int i = scalar_length_var(k) - 2; i >= 0; i--) {
    int bit = scalar_bit(k, i);
    point_swap(r, &next, mask_if_odd(swapped ^ bit));
    swapped = bit;
    ladder_step_var(system, r, &next, base);
  }
  point_swap(r, &next, mask_if_odd(swapped));
  ladder_finish_var(system, r, &next, base);
}
