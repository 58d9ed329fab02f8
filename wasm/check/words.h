// What the back ends over bounds share. A word is the interval of one limb, however the real back
// end packs its limbs. field/prime/words.h says what each operation means.
//
// The includer defines `stored`, which demands that an interval fit a real word. To follow a new
// operation of the real back ends, state here, or in the includer, what it needs and what it gives.
#pragma once

#define FE_WORDS FE_LIMBS
#define RADIX ((double)LIMB_RADIX)
#define TOP_RADIX ((double)((int64_t)1 << TOP_LIMB_BITS))

typedef interval word, limb, piece;
typedef mask selector;

SMALL word word_scale_lanes(word a, int j, int k) {
  return stored(times(a, between((ends){j, k}, (ends){j, k})));
}
SMALL word word_add(word a, word b);
SMALL word word_add_scaled(word a, word b, int j, int k) {
  return word_add(a, word_scale_lanes(b, j, k));
}
SMALL word word_scale(word a, int k) { return word_scale_lanes(a, k, k); }

SMALL word word_pair(word a, int i, word b, int j) {
  return between((ends){a.low[i], b.low[j]}, (ends){a.high[i], b.high[j]});
}

// A choice may fall either way.
SMALL selector selector_of(mask choice) { return choice; }
SMALL selector selector_of_lanes(mask first, mask second) { return first | second; }
SMALL word word_select(selector choice, word a, word b) {
  (void)choice;
  return hull(a, b);
}

// How far the number that word_overflow divides and rounds can lie from the top limb itself.
SMALL double overflow_error(word last);

SMALL word word_drop_overflow(word last, word overflow) {
  if (overflow.rounds != last.identity)
    refute("an overflow leaves the limb that it came from", 0, 0);
  double rest = TOP_UNIT / 2.0 + overflow_error(last);
  return stored(rest_of(last, overflow, TOP_UNIT, -__builtin_ceil(rest), __builtin_ceil(rest)));
}

SMALL limb limb_of(int64_t value) { return stored(exactly((double)value)); }
SMALL limb limb_twice(limb a) { return word_scale(a, 2); }

// Constants stand for themselves. Limbs on the stack come from an integer, and stand for all that
// limbs_from_integer can give.
INLINE word word_from_values(const int64_t *const lanes[FE_LANES], int index) {
  extern uint8_t __stack_high[];
  const int64_t *first = lanes[0], *last = lanes[FE_LANES - 1];
  if ((uintptr_t)first >= (uintptr_t)__stack_high && (uintptr_t)last >= (uintptr_t)__stack_high) {
    ends values = {(double)first[index], (double)last[index]};
    return stored(between(values, values));
  }
  if (index == TOP_LIMB) return stored(between(both(0), both(TOP_RADIX)));
  return stored(between(both(-RADIX / 2), both(RADIX / 2 - 1)));
}

// What make_canonical needs of the value that these limbs spell. For a chosen p that is shorter
// than FE_BITS, this holds the value to p's multiple P, and check/lab.h shows the rest.
INLINE void demand_convertible(const word *words) {
#if FIELD_IS_CHOSEN
  const int32_t *modulus = MODULUS.digit;
#else
  static const int32_t modulus[] = MODULUS_DIGITS;
#endif
  const double margin = 0x1p-40; // far more than these sums lose to rounding
  double size = 0, p = 0, power = 1;
  for (int i = TOP_LIMB; i >= 0; i--)
    size = size * RADIX + larger_lane(greatest(-words[i].low, words[i].high));
  for (int i = INTEGER_DIGITS - 1; i >= 0; i--) p = p * 0x1p30 + modulus[i];
  for (int i = 0; i < FIELD_BITS; i++) power *= 2;
  for (int i = FIELD_BITS; i < FE_BITS; i++) p *= 2;
  size *= 1 + margin;

  if (FE_MONTGOMERY) {
    if (size >= p) refute("a value to convert, over p, is below 1", size / p, 1);
    return;
  }
  double multiple = size / power + 1, folded = (multiple + 1) * (power - p + power * margin);
  if (multiple >= 0x1p29) refute("a value's bits above the field fit a digit", multiple, 0x1p29);
  if (folded >= p) refute("what conversion folds down, over p, is below 1", folded / p, 1);
}

// Bounds have no value, so the driver says which conversions give zero: one bit each, lowest first,
// round and round. That steers every branch on a field element.
static uint32_t nonzero_answers;
static int answers_given;

EXPORT(bounds_answer) void bounds_answer(uint32_t nonzero) {
  nonzero_answers = nonzero;
  answers_given = 0;
}

INLINE int64_t limb_value(const word *words, int i, int lane) {
  within(words[i], READABLE_LIMIT, OF_LIMB, "a limb can be read as an integer");
  if (i < TOP_LIMB) return 0;
  demand_convertible(words);
  int64_t answer = nonzero_answers >> answers_given % 32 & 1;
  answers_given += lane == FE_LANES - 1;
  return answer;
}
