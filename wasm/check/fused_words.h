// Bounds for field/prime/words/fused.h: every operation on doubles must be exact, apart from the
// roundings that it marks, and those must round to the step that they are meant to.
#pragma once

#include "check/interval.h"

_Static_assert(FE_LIMB_BITS <= 51, "UNIT_ROUNDER must be a multiple of the radix");

#define FE_LANES 2
#define READABLE_LIMIT 0x1p51
#define WHOLE_MULTIPLE (FE_LIMB_BITS <= 44 ? 2 : 1)

SMALL interval stored(interval a) { return within(a, 0x1p53, OF_LIMB, "a limb is exact"); }

#include "check/words.h"

// Both parts are held without their offsets, ROUNDER and -UNIT_ROUNDER.
typedef struct {
  word high, low;
} column;

// A multiple of the radix, small enough to be one still when ROUNDER is added.
SMALL word coarse(interval a) {
  a.is_coarse = true;
  return within(a, 0x1p51 * RADIX, OF_COLUMN, "a column's high part is spaced one radix apart");
}

SMALL word fine(interval a) { return within(a, 0x1p51, OF_COLUMN, "a column's low part is exact"); }

SMALL interval in_radices(word a) {
  if (!a.is_coarse) refute("a word that is divided by the radix is a multiple of it", 0, 0);
  interval r = quotient_of(a, RADIX);
  r.high = -floor_of(a.high * (-1 / RADIX)); // the end itself may have been rounded outward
  r.rounds = a.rounds;
  r.step = a.step;
  return r;
}

SMALL word word_of(double value) {
  return value == 0 ? coarse(exactly(0)) : stored(exactly(value));
}
SMALL word word_add(word a, word b) {
  return a.is_coarse && b.is_coarse ? coarse(plus(a, b)) : stored(plus(a, b));
}
SMALL word word_sub(word a, word b) {
  return stored(b.is_coarse ? less_multiple(a, in_radices(b), RADIX) : less_multiple(a, b, 1));
}
SMALL word word_fma(word a, word b, word c) { return stored(plus(times(a, b), c)); }

SMALL word limb_excess(limb a) {
  word excess = coarse(times(nearest(coarse(a), RADIX), exactly(RADIX)));
  excess.rounds = a.identity;
  excess.step = RADIX;
  return excess;
}
SMALL word word_excess(word a, int index) {
  return index == TOP_LIMB ? word_of(0) : limb_excess(a);
}

SMALL limb limb_add_excess(limb a, word excess_beneath) {
  bool is_zero = larger_lane(greatest(-excess_beneath.low, excess_beneath.high)) == 0;
  return is_zero ? a : stored(plus(a, in_radices(excess_beneath)));
}
SMALL word word_carry(word a, word excess, word excess_beneath) {
  return limb_add_excess(word_sub(a, excess), excess_beneath);
}

// The reciprocal of TOP_UNIT is rounded, both there and in `nearest`, unless it is a power of two.
// Each time that costs a part in 2^53 of a limb, which is below 2^53.
SMALL double overflow_error(word last) {
  (void)last;
  return TOP_UNIT == TOP_RADIX ? 0 : 4;
}

SMALL word word_overflow(word last) {
  ends error = both(overflow_error(last));
  word overflow = nearest(plus(last, between(-error, error)), TOP_UNIT);
  overflow.rounds = last.identity;
  return within(overflow, 0x1p51, OF_LIMB, "an overflow rounds to an integer");
}

SMALL limb limb_at(const word *words, int i) { return words[i]; }

SMALL column column_zero(void) { return (column){word_of(0), exactly(0)}; }

SMALL column column_add_product(column sum, limb a, limb b) {
  interval whole = times(a, b), radices = nearest(whole, RADIX);
  interval dropped = rest_of(whole, radices, RADIX, -RADIX / 2, RADIX / 2);
  word high = coarse(plus(sum.high, times(radices, exactly(RADIX))));
  return (column){high, fine(plus(sum.low, dropped))};
}

SMALL column column_add_multiple(column sum, piece a, int64_t k) {
  if (k == 0) return sum;
  if (k < -WHOLE_MULTIPLE || k > WHOLE_MULTIPLE) return column_add_product(sum, a, limb_of(k));
  return (column){sum.high, fine(plus(sum.low, times(a, limb_of(k))))};
}

SMALL piece column_piece(column sum, column beneath) {
  return stored(plus(sum.low, in_radices(beneath.high)));
}

SMALL column column_join(column sum, column beneath) {
  return (column){sum.high, column_piece(sum, beneath)};
}

// The excess less k·b is a less the new limb, so it is exact if that fits a limb.
SMALL word piece_carry_multiple(piece *a, piece b, int64_t k) {
  interval sum = plus(*a, times(b, limb_of(k)));
  ends error = slack(greatest(-sum.low, sum.high));
  word excess = limb_excess(plus(sum, between(-error, error)));
  double most = RADIX / 2 + larger_lane(error);
  limb kept = rest_of(sum, in_radices(excess), RADIX, -most, most);
  word_sub(*a, kept);
  *a = kept;
  return excess;
}

SMALL limb piece_quotient(piece a) {
  coarse(plus(times(a, limb_of(MONTGOMERY_FACTOR)), between(both(-RADIX), both(RADIX))));
  limb quotient = between(both(-RADIX / 2), both(RADIX / 2));
  quotient.rounds = a.identity;
  return quotient;
}

// That this is a multiple of the radix follows from MONTGOMERY_FACTOR·p = -1 modulo the radix.
SMALL word piece_cleared(piece a, limb quotient) {
  bool cancels = ((uint64_t)MONTGOMERY_FACTOR * (uint64_t)REDUCER[0] + 1) % LIMB_RADIX == 0;
  if (!cancels || quotient.rounds != a.identity) refute("a quotient clears its piece", 0, 0);
  return coarse(plus(times(quotient, limb_of(REDUCER[0])), a));
}
