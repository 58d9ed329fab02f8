// Opens a binary field that is chosen at run time to the tests, with what the lab adds. Not
// shipped.
#include "entry/binary_field_test.c"

#include "entry/chosen_field.h"
#include "lab/field/divider.h"

INLINE void over_second(fe *r, const fe *a) {
  fe b;
  fe_from_bytes(&b, operands[1]);
  fe_divide_var(r, a, &b);
}

EXPORT(divide) void divide(void) { apply(over_second); }

EXPORT(is_in_range) bool is_in_range(void) {
  fe a;
  return fe_from_bytes(&a, operands[0]);
}
