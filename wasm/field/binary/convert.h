// Between field elements and FIELD_BYTES big-endian bytes.
#pragma once

#include "field/binary/linear.h"

OUTLINE mask fe_from_bytes(fe *r, const uint8_t bytes[FIELD_BYTES]) {
  uint8_t *little_endian = (uint8_t *)r->word;
  fe_load(r, FE_ZERO);
  for (int i = 0; i < FIELD_BYTES; i++) little_endian[i] = bytes[FIELD_BYTES - 1 - i];
  EACH_WORD (i) r->word[i] &= ones_below(FIELD_BITS, i);
  return mask_if_zero(bytes[0] >> FIELD_BITS % 8);
}

OUTLINE void fe_to_bytes(uint8_t bytes[FIELD_BYTES], const fe *a) {
  const uint8_t *little_endian = (const uint8_t *)a->word;
  for (int i = 0; i < FIELD_BYTES; i++) bytes[i] = little_endian[FIELD_BYTES - 1 - i];
}
