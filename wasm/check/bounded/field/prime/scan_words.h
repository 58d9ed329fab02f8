// field/prime/scan_words.h over bounds, where a choice may fall either way.
#pragma once

#include "field/prime/words.h"

SMALL selector selector_if_equal(int32_t a, int32_t b) { return -(a == b); }
SMALL word word_merge(word kept, selector choice, word a) { return word_select(choice, a, kept); }
