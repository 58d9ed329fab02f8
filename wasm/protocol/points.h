// The group law of a prime curve of cofactor 1, on records. Scalars and valid points may be secret:
// whether a result is the identity shows in its status alone, and its bytes then mean nothing.
#pragma once

#include "protocol/points_parameters.h"
#include "protocol/prime_ecdh.h"
#include "scalar/arithmetic.h"

// Reads a scalar, with the status that it gives a product: STATUS_IDENTITY if it is zero. Unless
// that is STATUS_OK, k is 1, so that every multiplication can run as usual.
OUTLINE status read_factor(integer *k, const uint8_t *bytes) {
  mask in_range = scalar_read(k, bytes, FIELD_BYTES), is_zero = integer_is_zero(k);
  integer_keep_if(k, ~is_zero, 1);
  return mask_select(in_range, is_zero & STATUS_IDENTITY, STATUS_INVALID_SCALAR);
}

// The status of a sum, one of whose terms came from a scalar with the status `factor`.
INLINE status status_of_sum(status factor, mask is_identity) {
  mask is_invalid = mask_if_zero((uint32_t)(factor ^ STATUS_INVALID_SCALAR));
  return mask_select(is_invalid, factor, is_identity & STATUS_IDENTITY);
}

// r = p, and tells whether that is the identity.
OUTLINE mask normalize(paired_affine *r, const paired_point *p) {
  mask is_zero[2];
  fe_zero_lanes(is_zero, &p->z);
  paired_to_affine(r, p);
  return is_zero[1];
}

// The product replaces the point.
INLINE status points_multiply(record *point, const uint8_t *scalar, form to) {
  integer k;
  windowed_scalar windowed;
  paired_affine product;
  status factor = read_factor(&k, scalar);
  window_scalar(&windowed, &k);
  status outcome = multiply_record(&product, &windowed, point);
  write_point(point, &product, to);
  return mask_select(mask_if_zero((uint32_t)outcome), factor, outcome);
}

INLINE status points_negate(record *point, form to) {
  paired_affine p;
  status outcome = read_point(&p, point);
  fe_scale_lanes(&p, &p, 1, -1);
  write_point(point, &p, to);
  return outcome;
}

// Writes the sum of at least one point to `out`. Each of their tags becomes that point's status,
// and the sum means nothing unless all are valid.
INLINE status points_sum(record *out, record *points, int count, form to, batch *work) {
  paired_point sum;
  paired_affine p;
  read_records(work, points, count, FORM_UNCOMPRESSED);
  for (int i = 0; i < count; i++) {
    batch_take(&p, work, i);
    if (i == 0)
      paired_from_affine(&sum, &p);
    else
      paired_add_complete(&sum, &p);
  }
  mask is_identity = normalize(&p, &sum);
  write_point(out, &p, to);
  return is_identity & STATUS_IDENTITY;
}

// Each record = p + (the tweak in its x)·G, with its status for a tag. A null p is the identity.
INLINE void add_tweaks_singly(record *tweaks, int count, const paired_affine *p, form to,
                              const point_tables *tables) {
  for (int i = 0; i < count; i++) {
    integer k;
    paired_point sum;
    paired_affine result;
    fe zero;
    status factor = read_factor(&k, tweaks[i].x);
    multiply_fixed(&sum, &k, tables);
    fe_load(&zero, FE_ZERO);
    fe_select(&sum.z, mask_if_zero((uint32_t)factor), &sum.z, &zero);
    if (p) paired_add_complete(&sum, p);
    mask is_identity = normalize(&result, &sum);
    write_result(&tweaks[i], &result, to, status_of_sum(factor, is_identity));
  }
}

// The same with shared inversions.
INLINE void add_tweaks_together(record *tweaks, int count, const paired_affine *p, form to,
                                const point_tables *tables, batch *work, fixed_scalar *scalars) {
  for (int i = 0; i < count; i++) {
    integer k;
    tweaks[i].tag = (uint8_t)read_factor(&k, tweaks[i].x);
    fix_scalar(&scalars[i], &k);
  }
  batch_multiply_fixed(work, scalars, count, tables);
  for (int i = 0; i < count; i++) work->is_identity[i] = ~mask_if_zero(tweaks[i].tag);
  if (p) {
    int pairs = (count + 1) / 2;
    for (int i = 0; i < pairs; i++) transpose(&work->addends[i].x, &work->addends[i].y, p, p);
    batch_add_complete(work, pairs, NULL);
  }
  for (int i = 0; i < count; i++)
    tweaks[i].tag = (uint8_t)status_of_sum(tweaks[i].tag, work->is_identity[i]);
  write_records(tweaks, work, count, to);
}

// Each record = `point` + (the tweak in its x)·G, with its status for a tag. A null `point` is the
// identity. Returns the status of the point.
INLINE status points_add_tweaks(record *tweaks, int count, const record *point, form to,
                                const point_tables *tables, batch *work, fixed_scalar *scalars) {
  paired_affine storage, *p = point ? &storage : NULL;
  status outcome = point ? read_point(p, point) : STATUS_OK;
  if (count >= SMALLEST_FIXED_BATCH)
    add_tweaks_together(tweaks, count, p, to, tables, work, scalars);
  else
    add_tweaks_singly(tweaks, count, p, to, tables);
  return outcome;
}

// a = a + b, a·b, -a or 1/a, on big-endian bytes. Where b is not used it must still be a scalar.
INLINE status points_scalar(uint8_t *a, const uint8_t *b, int operation) {
  integer r, other;
  mask in_range = scalar_read(&r, a, FIELD_BYTES) & scalar_read(&other, b, FIELD_BYTES);
  status outcome = STATUS_OK;
  if (operation == SCALAR_ADD) scalar_add(&r, &r, &other);
  if (operation == SCALAR_MULTIPLY) scalar_multiply(&r, &r, &other);
  if (operation == SCALAR_NEGATE) scalar_negate(&r);
  if (operation == SCALAR_INVERT) {
    outcome = integer_is_zero(&r) & STATUS_ZERO_SCALAR;
    scalar_invert(&r, &r);
  }
  integer_to_bytes(a, FIELD_BYTES, &r);
  return mask_select(in_range, outcome, STATUS_INVALID_SCALAR);
}
