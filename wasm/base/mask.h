// Decisions that depend on a secret are masks, never conditions.
#pragma once

#include "base/compiler.h"

// All ones for true, zero for false.
typedef int32_t mask;

// Every mask is made here. Concealing it keeps the compiler from learning that it has two values
// only, and so from turning the arithmetic on it back into a branch or a select.
INLINE mask mask_if_negative(int32_t value) {
  CONCEAL(value);
  mask result = value >> 31;
  CONCEAL(result);
  return result;
}

// From the lowest bit of `bits`.
INLINE mask mask_if_odd(uint32_t bits) { return mask_if_negative((int32_t)(bits << 31)); }

INLINE mask mask_if_zero(uint32_t bits) {
  uint32_t below = bits - 1;
  CONCEAL(below);
  return mask_if_negative((int32_t)(~bits & below));
}

INLINE int32_t mask_select(mask choice, int32_t if_true, int32_t if_false) {
  return if_false ^ (choice & (if_true ^ if_false));
}
