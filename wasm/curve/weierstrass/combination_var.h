// j·G + k·P, for public scalars and a public point on a curve with a GLV split.
//
// The functions named try_* use the fast additions, which give Z = 0 when they meet equal points or
// the identity. No later step can change a Z of zero, so any other result is right.
#pragma once

#include "curve/weierstrass/generator_var.h"
#include "curve/weierstrass/naf_var.h"
#include "curve/weierstrass/paired_table.h"

// Room for the digits of a half of a scalar.
#define NAF_POSITIONS (GLV_HALF_BITS + 1)

// A width of w takes 2^(w - 2) odd multiples, which is one paired_table.
#define NAF_WIDTH (WINDOW_BITS + 1)

INLINE bool is_identity_var(const paired_point *p) {
  mask zero[2];
  fe_zero_lanes(zero, &p->z);
  return zero[1];
}

// r = k·p for any scalar k, or else Z = 0. The halves of k share one run of doublings.
//
// No formula uses the curve's b. So p may lie on an isomorphic curve, and the table can stay over
// its one Z: its entries are affine points of yet another such curve, and that Z joins at the end.
OUTLINE void try_multiply_point_var(paired_point *r, const integer *k, const paired_affine *p) {
  integer halves[2];
  int16_t digits[2][NAF_POSITIONS];
  split_scalar(halves, k);
  for (int i = 0; i < 2; i++) naf_recode_var(digits[i], NAF_POSITIONS, &halves[i], NAF_WIDTH);
  paired_table table;
  fe table_z, endomorphism;
  table_over_one_z(&table, &table_z, p);
  load_pair(&endomorphism, GLV_BETA, FE_ONE);

  bool has_begun = false; // it will, since the halves are odd
  for (int position = NAF_POSITIONS - 1; position >= 0; position--) {
    if (has_begun) paired_double(r);
    for (int half = 0; half < 2; half++) {
      int digit = digits[half][position];
      if (digit == 0) continue;
      paired_affine entry;
      fe_scale_lanes(&entry, &table.entry[__builtin_abs(digit) / 2], 1, digit < 0 ? -1 : 1);
      if (half == 1) fe_mul(&entry, &entry, &endomorphism);
      if (has_begun)
        paired_add(r, &entry);
      else
        paired_from_affine(r, &entry);
      has_begun = true;
    }
  }
  fe_mul(&r->z, &r->z, &table_z);
}

// Rewrites both points over the product of their Z, with an (X | Y) of magnitude 1.
OUTLINE void share_z(paired_point *a, paired_point *b) {
  paired_rescale(&a->xy, &a->xy, &b->z);
  paired_rescale(&b->xy, &b->xy, &a->z);
  fe_mul(&a->z, &a->z, &b->z);
  cold_copy(&b->z, &a->z);
}

// sum = j·G + k·p, or else Z = 0.
INLINE void try_combine_var(paired_point *sum, const integer *j, const integer *k,
                            const paired_affine *p, const generator_tables *tables) {
  paired_point other;
  fe gap;
  try_multiply_generator_var(sum, j, tables);
  try_multiply_point_var(&other, k, p);
  share_z(sum, &other);
  cold_sub(&gap, &other.xy, &sum->xy); // (H | R)
  cold_pair(&other.z, &gap, 0, &gap, 0);
  fe_mul(&sum->z, &sum->z, &other.z);
  co_z_add(&sum->xy, &sum->xy, &other.xy, &gap);
}

// sum = j·G + k·p, a bit at a time with the complete addition. It is several times slower, and only
// inputs that were built to meet equal points or the identity come here.
INLINE void combine_by_bits_var(paired_point *sum, const integer *j, const integer *k,
                                const paired_affine *p, const paired_affine *generator) {
  paired_from_affine(sum, p);
  cold_load(&sum->z, FE_ZERO);
  for (int bit = ORDER_BITS - 1; bit >= 0; bit--) {
    paired_double(sum);
    if (integer_bits(j, bit) & 1) paired_add_complete(sum, generator);
    if (integer_bits(k, bit) & 1) paired_add_complete(sum, p);
  }
}

// point = j·G + k·point, rightly for all scalars and points. Returns false if that is the identity.
OUTLINE bool combine_var(paired_affine *point, const integer *j, const integer *k,
                         const generator_tables *tables) {
  paired_point sum;
  try_combine_var(&sum, j, k, point, tables);
  if (is_identity_var(&sum)) combine_by_bits_var(&sum, j, k, point, &tables->entry[0][0].point);
  paired_to_affine(point, &sum);
  return !is_identity_var(&sum);
}
