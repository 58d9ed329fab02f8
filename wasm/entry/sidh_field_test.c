// Fp2 on limbs of the caller's choice, so that tests can fill columns as no random value does.
#include "field/fp2.h"

static int64_t limbs[2][2][FE_LIMBS]; // by operand, then part
static uint8_t results[2][FP2_BYTES];

EXPORT(limbs_address) void *limbs_address(void) { return limbs; }
EXPORT(results_address) void *results_address(void) { return results; }

// Writes the product of the operands, and then the square of the first.
EXPORT(multiply_and_square) void multiply_and_square(void) {
  fp2 operands[2], result;
  for (int operand = 0; operand < 2; operand++) {
    const int64_t *const lanes[] = {limbs[operand][0], limbs[operand][1]};
    for (int i = 0; i < FE_WORDS; i++) operands[operand].word[i] = word_from_values(lanes, i);
  }
  fp2_mul(&result, &operands[0], &operands[1]);
  fp2_to_bytes(results[0], &result);
  fp2_sqr(&result, &operands[0]);
  fp2_to_bytes(results[1], &result);
}
