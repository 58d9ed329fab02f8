// Inversion by divsteps: Bernstein and Yang, "Fast constant-time gcd computation and modular
// inversion" (2019), started from delta = 1/2.
//
// A divstep maps (delta, f, g), f odd, to (1 - delta, g, (g - f)/2) if delta > 0 and g is odd, and
// otherwise to (1 + delta, f, (g + (g mod 2)·f)/2). From (p, a), for any odd p, a number of steps
// that depends only on the length of p reaches g = 0 and f = ±1 for every a prime to p.
#pragma once

#include "integer/digits.h"

// An odd modulus p with what inversion needs of it. src/study/lab/fields/integer.ts derives it.
typedef struct {
  integer value;
  uint32_t inverse; // 1/p modulo 2^30
  int rounds;       // of 30 divsteps each, enough for every operand
} odd_modulus;

// 2^30·(f', g') = (u·f + v·g, q·f + r·g), with |u| + |v| <= 2^30 and |q| + |r| <= 2^30.
typedef struct {
  int32_t u, v, q, r;
} transition;

#define HALF_ROUND (DIGIT_BITS / 2)
#define PACKED_BITS 20

// Fifteen divsteps, which the low 15 bits of f and g decide, as a transition scaled by 2^15. zeta
// is -(delta + 1/2), so that delta > 0 is its sign bit.
//
// A value and its row of the matrix take the same steps, so they share a word, as three signed
// fields of 20 bits: f + 2^20·u + 2^40·v. Rows start at 2^15, so every halving is exact.
INLINE transition half_round(int64_t *zeta, uint32_t f_low, uint32_t g_low) {
  const int64_t unit = 1 << HALF_ROUND;
  int64_t f = (f_low & (unit - 1)) + (unit << PACKED_BITS);
  int64_t g = (g_low & (unit - 1)) + (unit << 2 * PACKED_BITS);
  UNROLLED_FOR (int step = 0; step < HALF_ROUND; step++) {
    int64_t positive = *zeta >> 63, odd = -(g & 1);
    CONCEAL(positive);
    CONCEAL(odd);
    int64_t swap = positive & odd, signed_f = (f ^ positive) - positive;
    f ^= (f ^ g) & swap;
    g = (g + (signed_f & odd)) >> 1;
    *zeta = (*zeta ^ swap) - 1;
  }
  const int64_t half = 1 << (PACKED_BITS - 1), field = (1 << PACKED_BITS) - 1;
  f = (f + half + (half << PACKED_BITS)) >> PACKED_BITS;
  g = (g + half + (half << PACKED_BITS)) >> PACKED_BITS;
  return (transition){(int32_t)((f & field) - half), (int32_t)(f >> PACKED_BITS),
                      (int32_t)((g & field) - half), (int32_t)(g >> PACKED_BITS)};
}

// Thirty divsteps, from the low digits of f and g. Returns the new zeta.
OUTLINE int64_t divsteps(transition *t, int64_t zeta, uint32_t f, uint32_t g) {
  transition total = {1, 0, 0, 1};
  for (int half = 0; half < 2; half++) {
    transition s = half_round(&zeta, f, g);
    uint32_t next_f = ((uint32_t)s.u * f + (uint32_t)s.v * g) >> HALF_ROUND;
    g = ((uint32_t)s.q * f + (uint32_t)s.r * g) >> HALF_ROUND;
    f = next_f;
    total = (transition){s.u * total.u + s.v * total.q, s.u * total.v + s.v * total.r,
                         s.q * total.u + s.r * total.q, s.q * total.v + s.r * total.r};
  }
  *t = total;
  return zeta;
}

// (a, b) = (u·a + v·b + j·p, q·a + r·b + k·p) / 2^30, where both divisions must be exact. With
// |j|, |k| <= 2^31, no sum reaches 2^62.
INLINE void apply_transition(integer *a, integer *b, const transition *t, int64_t j, int64_t k,
                             const integer *modulus) {
  int64_t u = t->u, v = t->v, q = t->q, r = t->r, first = 0, second = 0;
  UNROLLED_FOR (int i = 0; i < INTEGER_DIGITS; i++) {
    int64_t x = a->digit[i], y = b->digit[i], p = modulus->digit[i];
    first += u * x + v * y + j * p;
    second += q * x + r * y + k * p;
    if (i > 0) a->digit[i - 1] = (int32_t)(first & DIGIT_MASK);
    if (i > 0) b->digit[i - 1] = (int32_t)(second & DIGIT_MASK);
    first >>= DIGIT_BITS;
    second >>= DIGIT_BITS;
  }
  a->digit[TOP_DIGIT] = (int32_t)first;
  b->digit[TOP_DIGIT] = (int32_t)second;
}

// The multiple of p that makes u·d + v·e divisible by 2^30 and keeps the quotient in (-2p, p),
// given that d and e lie there: p is added to each that is negative, which brings the sum within
// 2^30·p of zero, and less than 2^30·p is then taken away.
INLINE int64_t clearing_multiple(int32_t u, const integer *d, int32_t v, const integer *e,
                                 const odd_modulus *p) {
  int32_t lift = (u & integer_is_negative(d)) + (v & integer_is_negative(e));
  uint32_t low = (uint32_t)u * (uint32_t)d->digit[0] + (uint32_t)v * (uint32_t)e->digit[0];
  return (int64_t)lift - ((low * p->inverse + (uint32_t)lift) & DIGIT_MASK);
}

// r = 1/a modulo p for a in [0, p), and 0 for a = 0. It is expanded at each use, so that the digits
// of a constant p become constants in the code: wrap it once for each modulus.
INLINE void integer_invert(integer *r, const integer *a, const odd_modulus *p) {
  // Throughout, f = d·a and g = e·a modulo p.
  integer f = p->value, g = *a, d = {{0}}, e = {{1}};
  int64_t zeta = -1;
  for (int round = 0; round < p->rounds; round++) {
    transition t;
    zeta = divsteps(&t, zeta, (uint32_t)f.digit[0], (uint32_t)g.digit[0]);
    apply_transition(&f, &g, &t, 0, 0, &p->value);
    apply_transition(&d, &e, &t, clearing_multiple(t.u, &d, t.v, &e, p),
                     clearing_multiple(t.q, &d, t.r, &e, p), &p->value);
  }
  integer_lift(&d, &p->value);
  integer_negate_if(&d, integer_is_negative(&f));
  integer_lift(&d, &p->value);
  *r = d;
}
