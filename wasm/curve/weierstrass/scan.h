// Reading a table of odd multiples without showing which entry is wanted.
#pragma once

#include "field/prime.h"
#include "field/prime/scan_words.h"
#include "scalar/recode.h"

// r = the entry for this coefficient, whatever its sign. Every entry is read, and all but one are
// masked to zero.
INLINE void scan_table(fe *r, const fe entries[TABLE_SIZE], int32_t coefficient) {
  int32_t index = (coefficient ^ mask_if_negative(coefficient)) >> 1;
  fe chosen;
  fe_load(&chosen, FE_ZERO);
  for (int entry = 0; entry < TABLE_SIZE; entry++) {
    selector is_wanted = selector_if_equal(index, entry);
    EACH_WORD (i) chosen.word[i] = word_merge(chosen.word[i], is_wanted, entries[entry].word[i]);
  }
  fe_copy(r, &chosen);
}
