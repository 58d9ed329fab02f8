// The 64-bit sums of integer/digits.h and safegcd.h, at the corners of their contracts. Each sum is
// linear in every factor and rises with the carry, so it is greatest and least at a corner. This is
// compiled to trap on signed overflow.
#include "check/prelude.h"

#include "field/prime.h"

_Static_assert(FIELD_BITS + 1 <= DIGIT_BITS * INTEGER_DIGITS, "an integer holds (-2p, 2p)");

// Bit 0 of `corner` sets all lower digits to their greatest, and bit 1 the top one.
INLINE integer integer_at(int corner) {
  integer a;
  for (int i = 0; i < TOP_DIGIT; i++) a.digit[i] = corner & 1 ? DIGIT_MASK : 0;
  a.digit[TOP_DIGIT] = corner & 2 ? INT32_MAX : INT32_MIN;
  return a;
}

#define SIGN(bit) (corner >> (bit) & 1 ? 1 : -1)

// The j and k of apply_transition are ±2^multiple_bits. Returns the number of corners.
EXPORT(try_corners) int try_corners(int multiple_bits) {
  int corner = 0;
  for (; corner < 1 << 8; corner++) {
    integer a = integer_at(corner), b = integer_at(corner >> 2), r;
    bool is_first = corner >> 4 & 1; // whether a or b takes all the weight

    int32_t weight = SIGN(5) > 0 ? INT32_MAX : INT32_MIN, rest = SIGN(5) > 0 ? SIGN(6) : 0;
    int32_t addend = SIGN(7) > 0 ? INT32_MAX : INT32_MIN;
    integer_combine(&r, is_first ? weight : rest, &a, is_first ? rest : weight, &b, addend);

    int32_t entry = SIGN(5) * (1 << DIGIT_BITS), u = is_first ? entry : 0, v = entry - u;
    int64_t multiple = SIGN(6) * ((int64_t)1 << multiple_bits);
    apply_transition(&a, &b, &(transition){u, v, u, v}, multiple, multiple, &MODULUS);
  }
  return corner;
}

// The definition, step by step, with delta doubled so that it is whole.
INLINE transition plain_half_round(int *twice_delta, int32_t f, int32_t g) {
  transition t = {1, 0, 0, 1};
  for (int step = 0; step < HALF_ROUND; step++) {
    int32_t odd = g & 1, old_f = f;
    if (*twice_delta > 0 && odd) {
      t = (transition){2 * t.q, 2 * t.r, t.q - t.u, t.r - t.v};
      f = g;
      g = (g - old_f) / 2;
      *twice_delta = 2 - *twice_delta;
    } else {
      t = (transition){2 * t.u, 2 * t.v, t.q + odd * t.u, t.r + odd * t.v};
      g = (g + odd * f) / 2;
      *twice_delta += 2;
    }
  }
  return t;
}

// A matrix depends only on the parities that g takes and on where delta starts, and all delta
// beyond ±HALF_ROUND act alike. For any odd f, the values of g give every sequence of parities
// once. So this meets every matrix that half_round can have to pack. Returns how many it tried, or
// 0 if one is wrong or has a row above 2^HALF_ROUND.
EXPORT(try_half_rounds) int try_half_rounds(int32_t f) {
  const int32_t unit = 1 << HALF_ROUND;
  int tried = 0;
  for (int start = -HALF_ROUND - 1; start <= HALF_ROUND; start++) {
    for (int32_t g = 0; g < unit; g++, tried++) {
      int64_t zeta = start;
      int twice_delta = -2 * start - 1;
      transition t = half_round(&zeta, (uint32_t)f, (uint32_t)g);
      transition plain = plain_half_round(&twice_delta, f, g);
      bool agrees = t.u == plain.u && t.v == plain.v && t.q == plain.q && t.r == plain.r;
      bool fits = __builtin_abs(t.u) + __builtin_abs(t.v) <= unit &&
                  __builtin_abs(t.q) + __builtin_abs(t.r) <= unit;
      if (!agrees || !fits || twice_delta != -2 * zeta - 1) return 0;
    }
  }
  return tried;
}
