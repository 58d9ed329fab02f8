// Bounds for field/prime/words/fused_integer.h: words must fit 64 bits, and each product of two
// limbs must split exactly. Sums of bit patterns are meant to wrap, so only the numbers that they
// stand for are followed here.
#pragma once

#include "check/interval.h"

_Static_assert(FE_LIMB_BITS <= 51, "ROUNDER + UNIT_ROUNDER must be a double");

#define FE_LANES 2
#define READABLE_LIMIT 0x1p60 // well within the 64-bit sums of integer_from_limbs

SMALL interval stored(interval a) { return within(a, 0x1p63, OF_LIMB, "a word fits 64 bits"); }

#include "check/integer_limbs.h"

typedef struct {
  piece low, high;
} column;

// What word_scale takes: one number in both lanes, of 31 bits at most.
SMALL interval small_constant(interval k) {
  bool is_one_number = k.low[0] == k.high[0] && k.low[1] == k.high[1] && k.low[0] == k.low[1];
  if (!is_one_number || __builtin_fabs(k.low[0]) >= 0x1p31) refute("a scale is a constant", 0, 0);
  return k;
}

SMALL word word_fma(word a, word b, word c) {
  return word_add(c, stored(times(a, small_constant(b))));
}

SMALL word word_overflow(word last) { return word_rounded(last, RADIX); }
SMALL double overflow_error(word last) {
  (void)last;
  return 0;
}

// What is kept is below one radix as the real back end holds it. With what it receives, biased as
// that is, it must stay below 2^52.
SMALL limb limb_at(const word *words, int i) {
  double weight = i > 0 ? 1 : (double)REDUCER[0];
  word excess = word_overflow(words[i > 0 ? i - 1 : TOP_LIMB]);
  double most_held = RADIX + weight * (0x1p64 / RADIX);
  if (most_held > 0x1p52) refute("a carried limb converts to a double", most_held, 0x1p52);
  word kept = less_multiple(words[i], word_overflow(words[i]), RADIX);
  return plus(kept, times(excess, exactly(weight)));
}

SMALL limb exact_double(interval a) { return within(a, 0x1p53, OF_LIMB, "a factor is exact"); }
SMALL limb limb_sub(limb a, limb b) { return plus(a, times(b, exactly(-1))); }

SMALL column column_zero(void) { return (column){exactly(0), exactly(0)}; }

SMALL column column_add_product(column sum, limb a, limb b) {
  interval whole = times(exact_double(a), exact_double(b));
  within(whole, 0x1p51 * RADIX, OF_COLUMN, "a product's high part is spaced one radix apart");
  interval radices = nearest(whole, RADIX);
  interval dropped = rest_of(whole, radices, RADIX, -RADIX / 2, RADIX / 2);
  return (column){plus(sum.low, dropped), plus(sum.high, radices)};
}

SMALL column column_add_multiple(column sum, piece a, int64_t k) {
  return (column){plus(sum.low, times(a, small_constant(exactly((double)k)))), sum.high};
}

SMALL piece column_piece(column sum, column beneath) { return plus(sum.low, beneath.high); }
SMALL word word_of_piece(piece a) { return stored(a); }
