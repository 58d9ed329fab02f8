// An isogeny of degree ℓ^N as N steps of degree ℓ. Only the points are secret: the order of the
// operations is fixed by the strategy.
#pragma once

#include "protocol/sidh/isogeny.h"

typedef struct {
  int degree; // ℓ: 4 or 3
  int steps;  // N
  // From a point of order ℓ^n, the cheapest way on is to keep it and multiply by ℓ^splits[n].
  const uint8_t *splits;
} strategy;

// a = [ℓ^exponent]a
OUTLINE void x_multiply_by_power(x_point *a, int degree, int exponent, const curve *e) {
  if (degree == 4) {
    for (int i = 0; i < 2 * exponent; i++) x_double(a, a, e);
  } else {
    for (int i = 0; i < exponent; i++) x_triple(a, a, e);
  }
}

INLINE void isogeny_map_all(x_point *points, int count, int degree, const isogeny *phi) {
  for (int i = 0; i < count; i++) {
    if (degree == 4)
      isogeny_4_map(&points[i], phi);
    else
      isogeny_3_map(&points[i], phi);
  }
}

// Replaces e by its quotient by `kernel`, a point of order ℓ^N, and the passengers by their images.
// It replaces `kernel` by [ℓ^(N - 1)]kernel, still on the first curve, which lets a caller check
// it.
OUTLINE void walk(curve *e, x_point *kernel, x_point *passengers, int passenger_count,
                  const strategy *plan) {
  // Multiples of the kernel on the current curve, the largest order first. Each has order
  // ℓ^(due - step): it generates the kernel of step due - 1.
  x_point kept[WALK_DEPTH];
  int due[WALK_DEPTH], top = 0;
  x_copy(&kept[0], kernel);
  due[0] = plan->steps;
  for (int step = 0; step < plan->steps; step++, top--) {
    for (; due[top] - step > 1; top++) {
      int split = plan->splits[due[top] - step];
      x_copy(&kept[top + 1], &kept[top]);
      x_multiply_by_power(&kept[top + 1], plan->degree, split, e);
      due[top + 1] = due[top] - split;
    }
    if (step == 0) x_copy(kernel, &kept[top]);
    isogeny phi;
    if (plan->degree == 4)
      isogeny_4(&phi, e, &kept[top]);
    else
      isogeny_3(&phi, e, &kept[top]);
    isogeny_map_all(kept, top, plan->degree, &phi);
    isogeny_map_all(passengers, passenger_count, plan->degree, &phi);
  }
}
