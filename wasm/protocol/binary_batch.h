// One secret against many points of a binary curve. All the validations share one inversion, and
// all the results another.
#pragma once

#include "protocol/binary_ecdh.h"

static struct {
  encoded_point point;
  fe denominator, partial_product;
} slots[BATCH_CAPACITY];

// Inverts every denominator, none of which may be zero, for 1I and 3M each (Montgomery's trick).
OUTLINE void invert_denominators(int count) {
  fe running, inverse;
  fe_load(&running, FE_ONE);
  for (int i = 0; i < count; i++) {
    fe_copy(&slots[i].partial_product, &running);
    fe_mul(&running, &running, &slots[i].denominator);
  }
  fe_invert(&running, &running);
  for (int i = count - 1; i >= 0; i--) {
    fe_mul(&inverse, &running, &slots[i].partial_product);
    fe_mul(&running, &running, &slots[i].denominator);
    fe_copy(&slots[i].denominator, &inverse);
  }
}

// Sets each record's tag to its status. The generator stands in for an invalid point, which could
// otherwise zero a shared inversion.
OUTLINE void validate_records(int count) {
  for (int i = 0; i < count; i++) {
    records[i].tag = read_point(&slots[i].point, &records[i]);
    if (records[i].tag != STATUS_OK) fe_load(&slots[i].point.x, GENERATOR_X);
    fe_copy(&slots[i].denominator, &slots[i].point.x);
  }
  invert_denominators(count);
  for (int i = 0; i < count; i++) {
    fe_copy(&slots[i].point.x_inverse, &slots[i].denominator);
    if (records[i].tag == STATUS_OK) records[i].tag = check_point(&slots[i].point);
    if (records[i].tag != STATUS_OK) fe_load(&slots[i].point.x, GENERATOR_X);
  }
}

OUTLINE status multiply_records(int count, bool cofactor) {
  use_records(count);
  validate_records(count);
  multiplier by;
  load_multiplier(&by, cofactor);
  for (int i = 0; i < count; i++) {
    x_ladder ladder;
    binary_ladder(&ladder, &by.k, by.bits, &slots[i].point.x);
    fe_copy(&slots[i].point.x, &ladder.low.x);
    fe_copy(&slots[i].denominator, &ladder.low.z);
  }
  invert_denominators(count);
  for (int i = 0; i < count; i++) {
    fe_mul(&slots[i].point.x, &slots[i].point.x, &slots[i].denominator);
    fe_to_bytes(records[i].x, &slots[i].point.x);
  }
  return by.status;
}

// Call this before wipe_boundary, which forgets how many records were used.
INLINE void wipe_slots(void) { wipe(slots, (size_t)records_used * sizeof slots[0]); }
