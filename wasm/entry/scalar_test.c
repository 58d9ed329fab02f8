// Opens the arithmetic modulo n to the tests. Not shipped.
#include "scalar/arithmetic.h"

#define SCALAR_BYTES ((ORDER_BITS + 7) / 8)

// Two operands, or one long number to reduce. The result replaces the first operand.
static uint8_t bytes[256];

enum { ADD, SUBTRACT, MULTIPLY, NEGATE, INVERT };

EXPORT(bytes_address) void *bytes_address(void) { return bytes; }

// Tells whether both operands are below n.
EXPORT(apply) mask apply(int operation) {
  integer a, b;
  mask in_range = scalar_read(&a, bytes, SCALAR_BYTES);
  in_range &= scalar_read(&b, bytes + SCALAR_BYTES, SCALAR_BYTES);
  if (operation == ADD) scalar_add(&a, &a, &b);
  if (operation == SUBTRACT) scalar_subtract(&a, &a, &b);
  if (operation == MULTIPLY) scalar_multiply(&a, &a, &b);
  if (operation == NEGATE) scalar_negate(&a);
  if (operation == INVERT) scalar_invert(&a, &a);
  integer_to_bytes(bytes, SCALAR_BYTES, &a);
  return in_range;
}

EXPORT(reduce) void reduce(int length) {
  integer a;
  scalar_reduce_bytes(&a, bytes, length);
  integer_to_bytes(bytes, SCALAR_BYTES, &a);
}
