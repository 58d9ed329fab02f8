// A binary field's operations, one at a time, for the tests. Each replaces the first operand.
#include "field/binary.h"

static uint8_t operands[2][FIELD_BYTES];

EXPORT(operands_address) void *operands_address(void) { return operands; }

INLINE void apply(void operation(fe *r, const fe *a)) {
  fe a;
  fe_from_bytes(&a, operands[0]);
  operation(&a, &a);
  fe_to_bytes(operands[0], &a);
}

INLINE void times_second(fe *r, const fe *a) {
  fe b;
  fe_from_bytes(&b, operands[1]);
  fe_mul(r, a, &b);
}

INLINE void trace_as_element(fe *r, const fe *a) {
  mask is_one = fe_trace(a);
  fe_load(r, FE_ZERO);
  fe_add_bit(r, r, is_one);
}

EXPORT(multiply) void multiply(void) { apply(times_second); }
EXPORT(square) void square(void) { apply(fe_sqr); }
EXPORT(invert) void invert(void) { apply(fe_invert); }
EXPORT(trace) void trace(void) { apply(trace_as_element); }
EXPORT(half_trace) void half_trace(void) { apply(fe_half_trace); }
