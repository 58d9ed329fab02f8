// Opens the prime field to the tests, limb by limb. Not shipped.
#include "field/prime.h"

// Operands in, and the result out in the first.
static int64_t limbs[2][FE_LANES][FE_LIMBS];
static uint8_t bytes[FE_LANES][FIELD_BYTES];

enum { MUL, SQR, CARRY, SHRINK, INVERT, FROM_BYTES, TO_BYTES };

EXPORT(limbs_address) void *limbs_address(void) { return limbs; }
EXPORT(bytes_address) void *bytes_address(void) { return bytes; }

EXPORT(apply) void apply(int operation) {
  fe operands[2], *a = &operands[0];
  integer values[FE_LANES];
  for (int n = 0; n < 2; n++) {
    const int64_t *const lanes[] = {limbs[n][0], limbs[n][FE_LANES - 1]};
    EACH_WORD (i) operands[n].word[i] = word_from_values(lanes, i);
  }

  if (operation == MUL) fe_mul(a, a, &operands[1]);
  if (operation == SQR) fe_sqr(a, a);
  if (operation == CARRY) fe_carry(a, a);
  if (operation == SHRINK) fe_shrink(a, a);
  if (operation == INVERT) fe_invert_first_lane(a, a);
  if (operation == FROM_BYTES) {
    for (int lane = 0; lane < FE_LANES; lane++)
      integer_from_bytes(&values[lane], bytes[lane], FIELD_BYTES);
    fe_from_integers(a, values);
  }
  if (operation == TO_BYTES) {
    fe_to_integers(values, a);
    for (int lane = 0; lane < FE_LANES; lane++)
      integer_to_bytes(bytes[lane], FIELD_BYTES, &values[lane]);
  }

  UNROLLED_FOR (int lane = 0; lane < FE_LANES; lane++) {
    UNROLLED_FOR (int i = 0; i < FE_LIMBS; i++) limbs[0][lane][i] = limb_value(a->word, i, lane);
  }
}
