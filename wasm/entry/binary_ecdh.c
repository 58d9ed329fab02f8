// The exchange module of a binary curve. exchange/boundary.h describes the exports.
#include "protocol/binary_ecdh.h"
#include "protocol/binary_batch.h"

EXPORT(public_key) status public_key(form to) {
  encoded_point generator;
  generator.form = FORM_UNCOMPRESSED;
  fe_load(&generator.x, GENERATOR_X);
  fe_load(&generator.y, GENERATOR_Y);
  return multiply_point(&generator, to, false);
}

EXPORT(multiply) status multiply(form to, bool cofactor) {
  encoded_point point;
  status outcome = read_valid_point(&point, &records[0]);
  return outcome == STATUS_OK ? multiply_point(&point, to, cofactor) : outcome;
}

EXPORT(multiply_batch) status multiply_batch(int count, bool cofactor) {
  return multiply_records(count, cofactor);
}

EXPORT(convert) status convert(form to) {
  encoded_point point;
  status outcome = read_valid_point(&point, &records[0]);
  if (outcome == STATUS_OK) write_point(&records[0], &point, to);
  return outcome;
}

EXPORT(wipe) void wipe_all(void) {
  wipe_slots();
  wipe_boundary();
}
