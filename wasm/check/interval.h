// Intervals of integers, one for each lane. The ends are doubles: exact below 2^52, and rounded
// outward from there on.
#pragma once

#include <wasm_simd128.h>

#define SMALL static inline __attribute__((always_inline, unused))

typedef double ends __attribute__((vector_size(16)));

typedef struct {
  ends low, high;
  // Intervals alone cannot see that a number less its own rounding is small. So each value has an
  // identity, and a rounding remembers what it rounded, and to a multiple of which step.
  uint64_t identity, rounds;
  double step;
  bool is_coarse; // known to be a multiple of the radix
} interval;

__attribute__((import_name("refute"))) void refute(const char *claim, double reached, double limit);

SMALL ends both(double x) { return (ends){x, x}; }
SMALL ends least(ends a, ends b) { return (ends)wasm_f64x2_pmin((v128_t)a, (v128_t)b); }
SMALL ends greatest(ends a, ends b) { return (ends)wasm_f64x2_pmax((v128_t)a, (v128_t)b); }
SMALL ends floor_of(ends a) { return (ends)wasm_f64x2_floor((v128_t)a); }
SMALL double larger_lane(ends a) { return a[0] > a[1] ? a[0] : a[1]; }

// At least a unit in the last place of a, or zero if a is too small to have been rounded.
SMALL ends slack(ends a) { return floor_of(greatest(a, -a) * 0x1p-52); }

static uint64_t identities;

SMALL interval between(ends low, ends high) {
  return (interval){.low = low, .high = high, .identity = ++identities};
}
SMALL interval outward(ends low, ends high) {
  return between(low - slack(low), high + slack(high));
}
SMALL interval exactly(double x) { return outward(both(x), both(x)); }

SMALL interval hull(interval a, interval b) {
  return between(least(a.low, b.low), greatest(a.high, b.high));
}

SMALL interval plus(interval a, interval b) { return outward(a.low + b.low, a.high + b.high); }

SMALL interval times(interval a, interval b) {
  ends w = a.low * b.low, x = a.low * b.high, y = a.high * b.low, z = a.high * b.high;
  return outward(least(least(w, x), least(y, z)), greatest(greatest(w, x), greatest(y, z)));
}

// floor(a / step), for a power of two.
SMALL interval quotient_of(interval a, double step) {
  return between(floor_of(a.low * (1 / step)), floor_of(a.high * (1 / step)));
}

// a - q·step for a q in `quotient` that is known to leave a result in [low, high].
SMALL interval rest_of(interval a, interval quotient, double step, double low, double high) {
  interval plain = plus(a, times(quotient, exactly(-step)));
  return between(greatest(plain.low, both(low)), least(plain.high, both(high)));
}

// a / step to the nearest integer, whichever way ties go.
SMALL interval nearest(interval a, double step) {
  interval r = quotient_of(plus(a, between(both(step / 2 - 1), both(step / 2))), step);
  r.rounds = a.identity;
  r.step = step;
  return r;
}

// a - q·step
SMALL interval less_multiple(interval a, interval q, double step) {
  if (q.rounds == a.identity && q.step == step) return rest_of(a, q, step, -step / 2, step / 2);
  return plus(a, times(q, exactly(-step)));
}

// The largest share of its range that any limb, and any column, has taken.
typedef enum { OF_LIMB, OF_COLUMN } range_kind;
static ends peaks[2];

EXPORT(bounds_peak) double bounds_peak(range_kind kind) { return larger_lane(peaks[kind]); }

// Demands -limit <= a < limit, for a power of two.
SMALL interval within(interval a, double limit, range_kind kind, const char *claim) {
  ends size = greatest(-a.low - 1, a.high);
  peaks[kind] = greatest(peaks[kind], size * (1 / limit));
  if (!wasm_i64x2_all_true((v128_t)(size < limit))) refute(claim, larger_lane(size), limit);
  return a;
}

// Grows `bound` to hold a, and tells whether it had to.
INLINE bool widen(interval *bound, interval a) {
  bool grows = wasm_v128_any_true((v128_t)((a.low < bound->low) | (a.high > bound->high)));
  *bound = hull(*bound, a);
  return grows;
}
