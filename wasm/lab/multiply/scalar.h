// Scalars as the algorithms read them. Every algorithm scans from the top digit, takes a non-zero
// scalar and an affine point other than the identity, and leaves an affine result.
#pragma once

#include "lab/point.h"

#define SCALAR_BITS (8 * SCALAR_BYTES)

// Big-endian, and never reduced.
typedef struct {
  uint8_t bytes[SCALAR_BYTES];
} scalar;

// Zero beyond the top.
INLINE int scalar_bit(const scalar *k, int position) {
  return position < SCALAR_BITS ? k->bytes[SCALAR_BYTES - 1 - position / 8] >> position % 8 & 1 : 0;
}

// The number that `width` bits make, from `position` up.
OUTLINE int scalar_window(const scalar *k, int position, int width) {
  int value = 0;
  while (width-- > 0) value = 2 * value + scalar_bit(k, position + width);
  return value;
}

OUTLINE int scalar_length_var(const scalar *k) {
  int length = SCALAR_BITS;
  while (length > 0 && !scalar_bit(k, length - 1)) length--;
  return length;
}
