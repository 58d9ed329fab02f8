// The contract of a prime field. A module has one field, described by its generated constants.h.
//
// An `fe` holds FE_LANES independent elements, written (lane 0 | lane 1) in comments. Each is the
// sum of FE_LIMBS signed limbs in radix 2^FE_LIMB_BITS, not unique modulo p.
//
// Magnitude. An element has magnitude m if no limb exceeds m·2^(FE_LIMB_BITS - 1) by more than a
// rounding carry. Products and conversions give magnitude 1; magnitudes add under sums and
// differences and may reach 7. The operands of a product must satisfy
// m(a)·m(b) <= FE_PRODUCT_BUDGET, which is at least 12.
//
// Everything runs in constant time, and results may alias operands.
//
//   linear.h    fe_load fe_copy fe_add fe_sub fe_negate fe_scale fe_carry fe_shrink fe_select
//               fe_swap and, across two lanes, fe_pair fe_scale_lanes fe_add_scaled
//               fe_select_lanes
//   multiply.h  fe_mul fe_sqr fe_mul_hot fe_sqr_hot fe_mul_add fe_mul_small
//   convert.h   fe_from_integers fe_to_integers fe_is_zero
//   safegcd.h   fe_invert
//   power.h     fe_power
//
// All of these are written over a back end, which says what a limb is (words/).
#pragma once

#include "field/prime/convert.h"
#include "field/prime/linear.h"
#include "field/prime/multiply.h"
#include "field/prime/power.h"
#include "field/prime/safegcd.h"
