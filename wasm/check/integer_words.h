// Bounds for field/prime/words/scalar.h (one lane) and simd.h (two): limbs must fit 32 bits and
// columns 64, at every step.
#pragma once

#include "check/interval.h"

#define FE_LANES REAL_LANES
#define READABLE_LIMIT 0x1p31

SMALL interval stored(interval a) { return within(a, 0x1p31, OF_LIMB, "a limb fits 32 bits"); }
SMALL interval summed(interval a) { return within(a, 0x1p63, OF_COLUMN, "a column fits 64 bits"); }

#include "check/integer_limbs.h"

typedef interval column, chain;

SMALL word word_fma(word a, word b, word c) { return word_add(c, stored(times(a, b))); }

#define DROPPED_RADIX ((double)(1 << OVERFLOW_DROPPED_BITS))
#define OVERFLOW_DIVISOR ((double)(1 << OVERFLOW_SHIFT))

SMALL word word_overflow(word last) {
  word scaled = word_scale(quotient_of(last, DROPPED_RADIX), OVERFLOW_FACTOR);
  word overflow = word_rounded(scaled, OVERFLOW_DIVISOR);
  overflow.rounds = last.identity;
  return overflow;
}

// The limb loses its dropped bits, and is then multiplied by a ratio that would ideally be 1.
SMALL double overflow_error(word last) {
  double ratio = (double)OVERFLOW_FACTOR * TOP_UNIT / (DROPPED_RADIX * OVERFLOW_DIVISOR);
  double size = larger_lane(greatest(-last.low, last.high));
  return (DROPPED_RADIX - 1) * ratio + size * __builtin_fabs(1 - ratio);
}

SMALL limb limb_at(const word *words, int i) { return words[i]; }
SMALL limb limb_add(limb a, limb b) { return word_add(a, b); }

SMALL column column_zero(void) { return exactly(0); }
SMALL column column_add(column a, column b) { return summed(plus(a, b)); }
SMALL column column_spread(column a, int lane) { return word_pair(a, lane, a, lane); }
SMALL column column_add_product(column sum, limb a, limb b) { return column_add(sum, times(a, b)); }

// simd.h shifts by a power of two, and otherwise narrows the piece for extmul.
SMALL column column_add_multiple(column sum, piece a, int64_t k) {
  int64_t size = k < 0 ? -k : k;
  if (FE_LANES == 2 && size & (size - 1)) return column_add_product(sum, stored(a), limb_of(k));
  return column_add(sum, summed(times(a, exactly((double)k))));
}

SMALL chain chain_start(void) { return exactly(0); }

// The total that simd.h raises by 2^63 is unsigned exactly when this one fits.
SMALL piece chain_piece(chain *carry, column sum, bool balanced) {
  double offset = balanced ? RADIX / 2 : 0;
  column total = column_add(sum, plus(*carry, exactly(offset)));
  *carry = quotient_of(total, RADIX);
  return plus(rest_of(total, *carry, RADIX, 0, RADIX - 1), exactly(-offset));
}

// Only the low bits of the total count, and its product is meant to wrap.
SMALL limb chain_quotient(chain carry, column sum) {
  column_add(sum, carry);
  return between(both(-RADIX / 2), both(RADIX / 2 - 1));
}

SMALL piece chain_rest(chain carry) { return carry; }

SMALL word word_from_pieces(const piece pieces[FE_LIMBS], int index) {
  return stored(pieces[index]);
}
