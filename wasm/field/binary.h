// The contract of a binary field, GF(2^m) in a polynomial basis with m = FIELD_BITS odd. A module
// has one field, described by its generated constants.h.
//
// An `fe` is a polynomial of degree below m, so every element has one representation and there are
// no bounds to track. T(a) is the trace, a + a² + a⁴ + … + a^(2^(m-1)), which is 0 or 1.
//
// Everything runs in constant time, and results may alias operands.
//
//   linear.h    fe_load fe_copy fe_add fe_add_bit fe_select fe_swap fe_is_zero fe_low_bit fe_trace
//   multiply.h  fe_mul fe_sqr fe_mul_constant
//               and, for an operand that serves several products, fe_prepare fe_mul_prepared
//   convert.h   fe_from_bytes fe_to_bytes
//   power.h     fe_invert fe_half_trace
#pragma once

#include "field/binary/convert.h"
#include "field/binary/linear.h"
#include "field/binary/multiply.h"
#include "field/binary/power.h"
