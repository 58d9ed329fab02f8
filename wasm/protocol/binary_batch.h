// One secret against many points of a binary curve. All the validations share one inversion, and
// all the results another. Bitslicing a batch gains too little for a second copy of the arithmetic.
#pragma once

#include "base/wipe.h"
#include "protocol/binary_ecdh.h"

// The work area of a batch.
typedef struct {
  encoded_point points[BATCH_CAPACITY];
  fe denominators[BATCH_CAPACITY], scratch[BATCH_CAPACITY];
} batch;

INLINE void batch_wipe(batch *work, int count) {
  wipe(work->points, (size_t)count * sizeof *work->points);
  wipe(work->denominators, (size_t)count * sizeof *work->denominators);
  wipe(work->scratch, (size_t)count * sizeof *work->scratch);
}

// Sets each record's tag to its status. The generator stands in for an invalid point, which could
// otherwise zero a shared inversion.
OUTLINE void validate_records(record *records, int count, batch *work) {
  encoded_point *points = work->points;
  for (int i = 0; i < count; i++) {
    records[i].tag = (uint8_t)read_point(&points[i], &records[i]);
    if (records[i].tag != STATUS_OK) load_generator(&points[i]);
    fe_copy(&work->denominators[i], &points[i].x);
  }
  fe_invert_all(work->denominators, work->scratch, count);
  for (int i = 0; i < count; i++) {
    fe_copy(&points[i].x_inverse, &work->denominators[i]);
    if (records[i].tag == STATUS_OK) records[i].tag = (uint8_t)check_point(&points[i]);
    if (records[i].tag != STATUS_OK) load_generator(&points[i]);
  }
}

// Gives each product in FORM_X, with its point's status for a tag. Returns that of the secret.
OUTLINE status ecdh_multiply_batch(record *records, int count, const uint8_t *secret_key,
                                   bool cofactor, batch *work) {
  encoded_point *points = work->points;
  validate_records(records, count, work);
  multiplier k;
  status outcome = read_multiplier(&k, secret_key, cofactor);
  for (int i = 0; i < count; i++) multiply_x(&points[i], &work->denominators[i], &k);
  fe_invert_all(work->denominators, work->scratch, count);
  for (int i = 0; i < count; i++) {
    fe_mul(&points[i].x, &points[i].x, &work->denominators[i]);
    fe_to_bytes(records[i].x, &points[i].x);
  }
  return outcome;
}
