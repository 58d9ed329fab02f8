// One element at a time, in 32-bit limbs with 64-bit columns. The lab's back end. ../words.h and
// ../chain.h say what each operation means.
#pragma once

#define FE_LANES 1
#define FE_WORDS FE_LIMBS

typedef int32_t word;
typedef mask selector;
typedef int32_t limb;
typedef int64_t column;
typedef column piece;
typedef int64_t chain; // the carry that runs from each column into the next

INLINE word word_add(word a, word b) { return a + b; }
INLINE word word_sub(word a, word b) { return a - b; }
INLINE word word_scale(word a, int k) { return a * k; }

INLINE selector selector_of(mask choice) { return choice; }
INLINE word word_select(selector choice, word a, word b) { return mask_select(choice, a, b); }

INLINE word word_excess(word a, int index) {
  return index == TOP_LIMB ? 0 : (word)((a + LIMB_HALF) >> FE_LIMB_BITS);
}

INLINE word word_carry(word a, word excess, word excess_beneath) {
  return (word)(a - excess * LIMB_RADIX + excess_beneath);
}

INLINE word word_overflow(word last) {
  word scaled = (last >> OVERFLOW_DROPPED_BITS) * OVERFLOW_FACTOR;
  return (scaled + (1 << (OVERFLOW_SHIFT - 1))) >> OVERFLOW_SHIFT;
}

INLINE word word_drop_overflow(word last, word overflow) { return last - overflow * TOP_UNIT; }

INLINE word word_fma(word a, word b, word c) { return a * b + c; }

INLINE word word_from_values(const int64_t *const lanes[FE_LANES], int index) {
  return (word)lanes[0][index];
}

INLINE int64_t limb_value(const word *words, int i, int lane) {
  (void)lane;
  return words[i];
}

INLINE limb limb_at(const word *words, int i) { return words[i]; }
INLINE limb limb_of(int64_t value) { return (limb)value; }
INLINE limb limb_add(limb a, limb b) { return a + b; }
INLINE limb limb_twice(limb a) { return 2 * a; }

INLINE column column_zero(void) { return 0; }
INLINE column column_add(column a, column b) { return a + b; }
INLINE column column_add_product(column sum, limb a, limb b) { return sum + (int64_t)a * b; }

INLINE column column_add_multiple(column sum, piece a, int64_t k) { return sum + k * a; }

INLINE chain chain_start(void) { return 0; }

INLINE piece chain_piece(chain *carry, column sum, bool balanced) {
  int64_t offset = balanced ? LIMB_HALF : 0;
  CONCEAL(sum); // or the compiler adds the carry first, and each product waits for it
  sum += *carry + offset;
  *carry = sum >> FE_LIMB_BITS;
  return (sum & (LIMB_RADIX - 1)) - offset;
}

INLINE limb chain_quotient(chain carry, column sum) {
  const int spare = 32 - FE_LIMB_BITS; // shifting these bits out and back in extends the sign
  return (limb)((uint32_t)(sum + carry) * ((uint32_t)MONTGOMERY_FACTOR << spare)) >> spare;
}

INLINE piece chain_rest(chain carry) { return carry; }

INLINE word word_from_pieces(const piece pieces[FE_LIMBS], int index) {
  return (word)pieces[index];
}
