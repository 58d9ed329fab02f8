// ECDH on a prime curve of cofactor 1. exchange/boundary.h describes the exports.
#include "curve/weierstrass/codec.h"
#include "scalar/secret_key.h"

#define BATCH_PAIRS (BATCH_CAPACITY / 2)
#include "curve/weierstrass/batch_window.h"
#include "curve/weierstrass/fixed_base.h"
#include "curve/weierstrass/paired_window.h"

// A batch pays for an inversion at every step, which fewer points than this do not win back.
#define SMALLEST_BATCH 48

OUTLINE status multiply_record(record *point, const windowed_scalar *k, form to) {
  paired_affine p;
  status outcome = read_point(&p, point);
  if (outcome != STATUS_OK) return outcome;
  paired_multiply(&p, k, &p);
  write_point(point, &p, to);
  return STATUS_OK;
}

// An odd count leaves the last lane a copy of its neighbour.
OUTLINE void multiply_records(const windowed_scalar *k, int count) {
  int pairs = (count + 1) / 2;
  for (int i = 0; i < pairs; i++) {
    record *first = &records[2 * i], *second = 2 * i + 1 < count ? first + 1 : first;
    status statuses[2];
    read_points(&batch_sums[i], statuses, first, second);
    first->tag = (uint8_t)statuses[0];
    second->tag = (uint8_t)statuses[1];
  }
  batch_multiply(k, pairs);
  integer x[2];
  for (int i = 0; i < count; i++) {
    if (i % 2 == 0) fe_to_integers(x, &batch_sums[i / 2].x);
    integer_to_bytes(records[i].x, FIELD_BYTES, &x[i % 2]);
  }
  batch_wipe(pairs);
}

INLINE mask load_windowed_secret(windowed_scalar *windowed) {
  integer k;
  mask valid = load_secret(&k);
  window_scalar(windowed, &k);
  return valid;
}

EXPORT(public_key) status public_key(form to) {
  integer k;
  paired_affine p;
  mask valid = load_secret(&k);
  multiply_base(&p, &k);
  write_point(records, &p, to);
  return status_of_secret(valid);
}

EXPORT(multiply) status multiply(form to) {
  windowed_scalar k;
  mask valid = load_windowed_secret(&k);
  return mask_select(valid, multiply_record(records, &k, to), STATUS_BAD_SECRET);
}

EXPORT(multiply_batch) status multiply_batch(int count) {
  windowed_scalar k;
  mask valid = load_windowed_secret(&k);
  use_records(count);
  if (count >= SMALLEST_BATCH) {
    multiply_records(&k, count);
  } else {
    for (int i = 0; i < count; i++) records[i].tag = multiply_record(&records[i], &k, FORM_X);
  }
  return status_of_secret(valid);
}

EXPORT(convert) status convert(form to) {
  paired_affine p;
  status outcome = read_point(&p, records);
  write_point(records, &p, to);
  return outcome;
}

EXPORT(wipe) void wipe_all(void) { wipe_boundary(); }

#ifdef __wasm_relaxed_simd__
EXPORT(relaxed_is_sound) bool relaxed_is_sound(void) { return fe_fuses(); }
#endif
