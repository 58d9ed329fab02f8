// lab/field/zero.h over bounds. Its shortcut reads limbs and computes no element, so it is left
// out.
#pragma once

#include "field/prime.h"

INLINE bool fe_is_zero_var(const fe *a) {
  mask zero[FE_LANES];
  fe_zero_lanes(zero, a);
  return zero[0];
}
