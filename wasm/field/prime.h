// The contract of a prime field. A module has one field, described by its generated constants.h,
// or in the lab by a record in memory (prime/chosen.h).
//
// An `fe` holds FE_LANES independent elements, written (lane 0 | lane 1) in comments. Each is the
// sum of FE_LIMBS signed limbs in radix 2^FE_LIMB_BITS, not unique modulo p.
//
// Magnitude. An element has magnitude m if no limb exceeds m·2^(FE_LIMB_BITS - 1) by more than a
// rounding carry. Products and conversions give magnitude 1; magnitudes add under sums and
// differences and may reach 7. The operands of a product must satisfy
// m(a)·m(b) <= FE_PRODUCT_BUDGET, which is at least 12. One back end, words/fused_integer.h, keeps
// these rules with a unit of magnitude that is 2^8 times as large.
//
// Every function runs in constant time, so any element and any mask may be secret; other arguments
// are public. Results may alias operands. Lanes never mix, except in the functions that say so.
//
// The bodies are in prime/, written over a back end that says what a limb is (prime/words.h).
#pragma once

#include "field/prime/words.h"
#include "integer/digits.h"

// Limb by limb (prime/linear.h). Below, m(a) is the magnitude of a.

// r = a constant of constants.h, in every lane. m(r) = 1.
INLINE void fe_load(fe *r, const int64_t limbs[FE_LIMBS]);
// r = a
INLINE void fe_copy(fe *r, const fe *a);
// r = a + b, with m(r) = m(a) + m(b).
INLINE void fe_add(fe *r, const fe *a, const fe *b);
// r = a - b, with m(r) = m(a) + m(b).
INLINE void fe_sub(fe *r, const fe *a, const fe *b);
// r = k·a, with m(r) = |k|·m(a).
INLINE void fe_scale(fe *r, const fe *a, int k);
// r = -a, with m(r) = m(a).
INLINE void fe_negate(fe *r, const fe *a);
// r = a, with all limbs but the top one brought to magnitude 1, for m(a) <= 6. The value is not
// reduced, so the top limb grows if this stands in for a product more than once in a row.
INLINE void fe_carry(fe *r, const fe *a);
// r = a, with m(r) = 1 and the value itself reduced to about p/2, for m(a) <= 6. It is for sums
// that are carried from step to step and never pass through a product. Where p is general, taking
// away each p adds to the magnitude on the way, so m(a) + |a|/p, rounded, must be at most 6. For a
// chosen p that is shorter than FE_BITS, read its multiple P of prime/parameters.h for p here.
INLINE void fe_shrink(fe *r, const fe *a);
// r = choice ? a : b, with the greater of their magnitudes.
INLINE void fe_select(fe *r, mask choice, const fe *a, const fe *b);
// Exchanges a and b if `choice`. Both then count as having the greater of their magnitudes.
INLINE void fe_swap(fe *a, fe *b, mask choice);

#if FE_LANES == 2
// r = (lane i of a | lane j of b), each with the magnitude that it had.
INLINE void fe_pair(fe *r, const fe *a, int i, const fe *b, int j);
// r = (j | k)·a, which multiplies each lane's magnitude by the size of its factor.
INLINE void fe_scale_lanes(fe *r, const fe *a, int j, int k);
// r = a + (j | k)·b, with magnitudes as in fe_add and fe_scale_lanes.
INLINE void fe_add_scaled(fe *r, const fe *a, const fe *b, int j, int k);
// fe_select with a choice for each lane.
INLINE void fe_select_lanes(fe *r, mask first, mask second, const fe *a, const fe *b);
#endif

// Products (prime/multiply.h). All give m(r) = 1.

// r = a·b, for m(a)·m(b) <= FE_PRODUCT_BUDGET.
INLINE void fe_mul(fe *r, const fe *a, const fe *b);
// r = a², for m(a)² <= FE_PRODUCT_BUDGET.
OUTLINE void fe_sqr(fe *r, const fe *a);
// fe_mul and fe_sqr for the few formulas that take most of the time: faster, but larger.
INLINE void fe_mul_hot(fe *r, const fe *a, const fe *b);
INLINE void fe_sqr_hot(fe *r, const fe *a);
// fe_mul that the counting builds do not hear: for conversions, which no published count includes.
OUTLINE void fe_mul_unhooked(fe *r, const fe *a, const fe *b);
// r = a·b + c·d with one reduction, for m(a)·m(b) + m(c)·m(d) <= FE_PRODUCT_BUDGET.
OUTLINE void fe_mul_add(fe *r, const fe *a, const fe *b, const fe *c, const fe *d);
#if !FE_MONTGOMERY
// r = k·a, for any m(a) and a constant k that fits a limb.
INLINE void fe_mul_small(fe *r, const fe *a, int32_t k);
#endif

// To and from integers (prime/convert.h).

// Lane i of r = values[i], which must lie in [0, 2^FE_BITS). m(r) = 1.
OUTLINE void fe_from_integers(fe *r, const integer values[FE_LANES]);
// values[i] = the value of lane i of a, in [0, p). For any m(a).
OUTLINE void fe_to_integers(integer values[FE_LANES], const fe *a);
// zero[i] = whether lane i of a is zero modulo p. For any m(a). It costs more than a product.
OUTLINE void fe_zero_lanes(mask zero[FE_LANES], const fe *a);

// Inversion (prime/invert.h) and powers (prime/power.h).

// Every lane of r = 1/(lane 0 of a), or zero if that is zero. For any m(a); m(r) = 1.
OUTLINE void fe_invert_first_lane(fe *r, const fe *a);
// r = a^exponent, for m(a) <= 3 and a public exponent in (0, 2^FIELD_BITS). m(r) = 1, unless the
// exponent is 1.
OUTLINE void fe_power(fe *r, const fe *a, const integer *exponent);

#include "field/prime/convert.h"
#include "field/prime/invert.h"
#include "field/prime/linear.h"
#include "field/prime/multiply.h"
#include "field/prime/power.h"
