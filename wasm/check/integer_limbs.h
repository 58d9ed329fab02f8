// Sums and carries over bounds, for the back ends whose words are integers. The includer defines
// `stored`, as words.h says.
#pragma once

#include "check/words.h"

SMALL word word_add(word a, word b) { return stored(plus(a, b)); }
SMALL word word_sub(word a, word b) { return stored(less_multiple(a, b, 1)); }

// Rounding adds half a step first, and that sum must fit a word too.
SMALL word word_rounded(word a, double step) {
  word_add(a, exactly(step / 2));
  return nearest(a, step);
}

SMALL word word_excess(word a, int index) {
  return index == TOP_LIMB ? exactly(0) : word_rounded(a, RADIX);
}
SMALL word word_carry(word a, word excess, word excess_beneath) {
  return word_add(less_multiple(a, excess, RADIX), excess_beneath);
}
