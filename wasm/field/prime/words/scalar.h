// One element at a time, in 32-bit limbs with 64-bit columns. The lab's back end.
#pragma once

#define FE_LANES 1
#define FE_WORDS FE_LIMBS

typedef int32_t word;
typedef mask selector;
typedef int32_t limb;
typedef int64_t column;
typedef column digit;
typedef int64_t chain; // the carry that runs from each column into the next

INLINE word word_add(word a, word b) { return a + b; }
INLINE word word_sub(word a, word b) { return a - b; }
INLINE word word_scale(word a, int k) { return a * k; }

INLINE selector selector_of(mask choice) { return choice; }
INLINE word word_select(selector choice, word a, word b) { return mask_select(choice, a, b); }

// Each limb of word `index` divided by the radix and rounded; zero for the top limb.
INLINE word word_excess(word a, int index) {
  return index == TOP_LIMB ? 0 : (word)((a + LIMB_HALF) >> FE_LIMB_BITS);
}

// Each limb less its excess, plus the excess of the limb beneath it.
INLINE word word_carry(word a, word excess, word excess_beneath) {
  return (word)(a - excess * LIMB_RADIX + excess_beneath);
}

// The top limb of the last word divided by 2^TOP_LIMB_BITS and rounded, in the place of each limb.
INLINE word word_overflow(word last) {
  return (last + (1 << (TOP_LIMB_BITS - 1))) >> TOP_LIMB_BITS;
}

// The last word with that much taken from its top limb.
INLINE word word_drop_overflow(word last, word overflow) {
  return last - overflow * (1 << TOP_LIMB_BITS);
}

// a + b·c, limb by limb. The product must fit a limb.
INLINE word word_fma(word b, word c, word a) { return a + b * c; }

// Word `index` of the element that has these limbs in each lane.
INLINE word word_from_values(const int64_t *const lanes[FE_LANES], int index) {
  return (word)lanes[0][index];
}

// The value of limb i in one lane.
INLINE int64_t limb_value(const word *words, int i, int lane) {
  (void)lane;
  return words[i];
}

INLINE limb limb_at(const word *words, int i) { return words[i]; }
INLINE limb limb_of(int32_t value) { return value; }
INLINE limb limb_twice(limb a) { return 2 * a; }

INLINE column column_zero(void) { return 0; }
INLINE column column_add(column a, column b) { return a + b; }
INLINE column column_add_product(column sum, limb a, limb b) { return sum + (int64_t)a * b; }

// sum + k·a, for a constant k. Both k and a must fit a limb.
INLINE column column_add_multiple(column sum, digit a, int64_t k) { return sum + k * a; }

INLINE chain chain_start(void) { return 0; }

// Adds the carry to `sum` and returns the low limb of the total; the rest is the new carry. The
// limb lies in [0, radix), or in [-radix/2, radix/2) if `balanced`.
INLINE digit chain_digit(chain *carry, column sum, bool balanced) {
  int64_t offset = balanced ? LIMB_HALF : 0;
  CONCEAL(sum); // or the compiler adds the carry first, and each product waits for it
  sum += *carry + offset;
  *carry = sum >> FE_LIMB_BITS;
  return (sum & (LIMB_RADIX - 1)) - offset;
}

// The carry that is left over.
INLINE digit chain_rest(chain carry) { return carry; }

// Word `index` of the element whose limbs are these digits.
INLINE word word_from_digits(const digit digits[FE_LIMBS], int index) {
  return (word)digits[index];
}
