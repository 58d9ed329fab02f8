// Opens a prime field that is chosen at run time to the tests, with what the lab adds. Not shipped.
#include "entry/prime_field_test.c"

#include "entry/chosen_field.h"
#include "lab/field/zero.h"

// Whether lane 0 of the first operand is zero.
EXPORT(is_zero) bool is_zero(void) {
  fe a;
  const int64_t *const lanes[] = {limbs[0][0], limbs[0][FE_LANES - 1]};
  EACH_WORD (i) a.word[i] = word_from_values(lanes, i);
  return fe_is_zero_var(&a);
}
