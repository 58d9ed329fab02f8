// One secret against many points of a binary curve. All the validations share one inversion, and
// all the results another.
#pragma once

#include "protocol/binary_ecdh.h"

// The work area of one point.
typedef struct {
  encoded_point point;
  fe denominator, partial_product;
} batch_slot;

// Inverts every denominator, none of which may be zero, for 1I and 3M each (Montgomery's trick).
OUTLINE void invert_denominators(batch_slot *slots, int count) {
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
OUTLINE void validate_records(record *points, int count, batch_slot *slots) {
  for (int i = 0; i < count; i++) {
    points[i].tag = read_point(&slots[i].point, &points[i]);
    if (points[i].tag != STATUS_OK) fe_load(&slots[i].point.x, GENERATOR_X);
    fe_copy(&slots[i].denominator, &slots[i].point.x);
  }
  invert_denominators(slots, count);
  for (int i = 0; i < count; i++) {
    fe_copy(&slots[i].point.x_inverse, &slots[i].denominator);
    if (points[i].tag == STATUS_OK) points[i].tag = check_point(&slots[i].point);
    if (points[i].tag != STATUS_OK) fe_load(&slots[i].point.x, GENERATOR_X);
  }
}

// Gives each product in FORM_X, with its point's status for a tag. Returns that of the secret.
OUTLINE status ecdh_multiply_batch(record *points, int count, const uint8_t *secret_key,
                                   bool cofactor, batch_slot *slots) {
  validate_records(points, count, slots);
  multiplier by;
  read_multiplier(&by, secret_key, cofactor);
  for (int i = 0; i < count; i++) {
    x_ladder ladder;
    binary_ladder(&ladder, &by.k, by.bits, &slots[i].point.x);
    fe_copy(&slots[i].point.x, &ladder.low.x);
    fe_copy(&slots[i].denominator, &ladder.low.z);
  }
  invert_denominators(slots, count);
  for (int i = 0; i < count; i++) {
    fe_mul(&slots[i].point.x, &slots[i].point.x, &slots[i].denominator);
    fe_to_bytes(points[i].x, &slots[i].point.x);
  }
  return by.status;
}
