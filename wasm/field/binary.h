// The contract of a binary field, GF(2^m) in a polynomial basis with m = FIELD_BITS. A module has
// one field, described by its generated constants.h, or in the lab by a record in memory
// (binary/chosen.h). Only the latter may have an even m.
//
// An `fe` is a polynomial of degree below m, so every element has one representation and there are
// no bounds to track. T(a) is the trace, a + a² + a⁴ + … + a^(2^(m-1)), which is 0 or 1.
//
// Every function runs in constant time, so any element and any mask may be secret; other arguments
// are public. Results may alias operands. The bodies are in binary/.
#pragma once

#include "base/mask.h"
#include "field/binary/words.h"

// Word by word (binary/linear.h).

// r = a constant of constants.h
INLINE void fe_load(fe *r, const uint64_t limbs[2 * FE_WORDS]);
// r = a
INLINE void fe_copy(fe *r, const fe *a);
// r = a + b, which is also a - b
INLINE void fe_add(fe *r, const fe *a, const fe *b);
// r = choice ? a + 1 : a
INLINE void fe_add_bit(fe *r, const fe *a, mask choice);
// r = choice ? a : b
INLINE void fe_select(fe *r, mask choice, const fe *a, const fe *b);
// Exchanges a and b if `choice`.
INLINE void fe_swap(fe *a, fe *b, mask choice);
// Whether a = 0.
INLINE mask fe_is_zero(const fe *a);
// Whether the constant coefficient of a is 1.
INLINE mask fe_low_bit(const fe *a);
// Whether T(a) = 1.
INLINE mask fe_trace(const fe *a);

// Products (binary/multiply.h).

// r = a·b
OUTLINE void fe_mul(fe *r, const fe *a, const fe *b);
// fe_mul in two steps, of which the first serves any number of products by a.
OUTLINE void fe_prepare(fe_factor *r, const fe *a);
INLINE void fe_mul_prepared(fe *r, const fe_factor *a, const fe *b);
// r = a times a constant of the curve, whose tables are in constants.h.
INLINE void fe_mul_constant(fe *r, const fe *a, const uint8_t tables[16 * FE_TABLES]);
// r = a², and r = a^(2^times).
INLINE void fe_sqr(fe *r, const fe *a);
OUTLINE void fe_sqr_times(fe *r, const fe *a, int times);
// fe_sqr for the few formulas that take most of the time: faster, but larger.
INLINE void fe_sqr_hot(fe *r, const fe *a);

// To and from big-endian bytes (binary/convert.h).

// Tells whether the bytes are in range. If not, r gets their low m bits.
OUTLINE mask fe_from_bytes(fe *r, const uint8_t bytes[FIELD_BYTES]);
OUTLINE void fe_to_bytes(uint8_t bytes[FIELD_BYTES], const fe *a);

// Chains of squares (binary/power.h).

// r = 1/a, or 0 if a = 0.
OUTLINE void fe_invert(fe *r, const fe *a);
// Inverts `count` values in place, for one inversion and 3M each. One zero makes them all zero.
// `scratch` has room for as many, and aliases nothing.
OUTLINE void fe_invert_all(fe *values, fe *scratch, int count);
// r = H(a) = a + a⁴ + a¹⁶ + … + a^(2^(m-1)), for an odd m. If T(a) = 0, the roots of z² + z = a are
// r and r + 1.
OUTLINE void fe_half_trace(fe *r, const fe *a);

#include "field/binary/convert.h"
#include "field/binary/linear.h"
#include "field/binary/multiply.h"
#include "field/binary/power.h"
