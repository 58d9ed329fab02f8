// Between field elements and FIELD_BYTES big-endian bytes.
#pragma once

#include "field/binary/linear.h"

OUTLINE mask fe_from_bytes(fe *r, const uint8_t bytes[FIELD_BYTES]) {
  uint8_t *little_endian = (uint8_t *)r->word;
  fe_load(r, FE_ZERO);
  for (int i = 0; i < FIELD_BYTES; i++) little_endian[i] = bytes[FIELD_BYTES - 1 - i];
  fe excess;
  EACH_WORD (i) {
    excess.word[i] = r->word[i] & ~ones_below(FIELD_BITS, i);
    r->word[i] &= ones_below(FIELD_BITS, i);
  }
  // The m of a field that is compiled in is odd, and leaves room for excess in the first byte only.
  return FIELD_IS_CHOSEN ? fe_is_zero(&excess) : mask_if_zero(bytes[0] >> FIELD_BITS % 8);
}

OUTLINE void fe_to_bytes(uint8_t bytes[FIELD_BYTES], const fe *a) {
  const uint8_t *little_endian = (const uint8_t *)a->word;
  for (int i = 0; i < FIELD_BYTES; i++) bytes[i] = little_endian[FIELD_BYTES - 1 - i];
}
