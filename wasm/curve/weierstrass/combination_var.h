// g·G + k1·P1 + k2·P2 + ..., for public scalars and points on a curve with a GLV split. This is
// Straus's method: each scalar is split into two terms of half its length, and all terms share one
// run of doublings.
#pragma once

#include "curve/parameters.h"
#include "curve/weierstrass/naf_var.h"
#include "curve/weierstrass/paired_table.h"
#include "scalar/arithmetic.h"
#include "scalar/glv.h"

// The length of a short scalar, which needs no split: half that of a whole one.
#define SHORT_SCALAR_BYTES (FIELD_BYTES / 2)

// Room for the digits of a half from glv_split, and of a scalar up to 2^(8·SHORT_SCALAR_BYTES).
#define POSITIONS                                                                                  \
  (GLV_HALF_BITS > 8 * SHORT_SCALAR_BYTES ? GLV_HALF_BITS + 1 : 8 * SHORT_SCALAR_BYTES + 2)

// A width of w takes 2^(w - 2) odd multiples. Those of G are computed once, so it has more.
#define POINT_WIDTH (WINDOW_BITS + 1)
#define GENERATOR_WIDTH 9
#define GENERATOR_MULTIPLES (1 << (GENERATOR_WIDTH - 2))

// Start it at zero.
typedef struct {
  paired_affine entry[GENERATOR_MULTIPLES]; // G, 3G, 5G, ...
  bool is_built; // set last, so that a build that is cut short starts again
} generator_multiples;

// A short scalar times a point P.
typedef struct {
  const paired_affine *multiples; // P, 3P, 5P, ...
  bool is_mapped;                 // whether the term stands for (βx, y) in place of P
  int16_t digits[POSITIONS];
} term;

OUTLINE void build_generator_multiples(generator_multiples *multiples) {
  paired_affine twice;
  paired_point point;
  fe_load(&multiples->entry[0], CURVE_GX);
  fe_load(&twice, CURVE_GY);
  fe_pair(&multiples->entry[0], &multiples->entry[0], 0, &twice, 1);
  paired_from_affine(&point, &multiples->entry[0]);
  paired_double(&point);
  paired_to_affine(&twice, &point);
  paired_from_affine(&point, &multiples->entry[0]);
  for (int i = 1; i < GENERATOR_MULTIPLES; i++) {
    paired_add(&point, &twice);
    paired_to_affine(&multiples->entry[i], &point);
  }
  mark_complete(&multiples->is_built);
}

INLINE void set_term_var(term *r, const integer *k, const paired_affine *multiples, int width) {
  r->multiples = multiples;
  r->is_mapped = false;
  naf_recode_var(r->digits, POSITIONS, k, width);
}

// Two terms that add up to k·P, for any scalar k.
OUTLINE void split_into_terms_var(term r[2], const integer *k, const paired_affine *multiples,
                                  int width) {
  integer odd, halves[2] = {{{0}}, {{0}}};
  if (!integer_is_zero(k)) {
    make_odd(&odd, k);
    glv_split(halves, &odd);
  }
  for (int half = 0; half < 2; half++) set_term_var(&r[half], &halves[half], multiples, width);
  r[1].is_mapped = true;
}

// sum = 2^POSITIONS·G + the terms. Unless `is_complete`, it uses the faster addition, and so gives
// Z = 0 if some step meets equal points or the identity: no later step can change a Z of zero.
OUTLINE void add_terms_var(paired_point *sum, const paired_affine *generator, const term *terms,
                           int count, bool is_complete) {
  fe endomorphism, one;
  fe_load(&endomorphism, GLV_BETA);
  fe_load(&one, FE_ONE);
  fe_pair(&endomorphism, &endomorphism, 0, &one, 1);

  paired_from_affine(sum, generator);
  for (int position = POSITIONS - 1; position >= 0; position--) {
    paired_double(sum);
    for (const term *next = terms; next < terms + count; next++) {
      int digit = next->digits[position];
      if (digit == 0) continue;
      paired_affine entry;
      fe_scale_lanes(&entry, &next->multiples[__builtin_abs(digit) / 2], 1, digit < 0 ? -1 : 1);
      if (next->is_mapped) fe_mul(&entry, &entry, &endomorphism);
      if (is_complete)
        paired_add_complete(sum, &entry);
      else
        paired_add(sum, &entry);
    }
  }
}

INLINE bool is_identity_var(const paired_point *p) {
  mask zero[2];
  fe_zero_lanes(zero, &p->z);
  return zero[1];
}

// sum = g·G + the first `count` terms, after which there must be room for two more. It is right for
// all scalars and points. Returns false if the sum is the identity.
//
// The sum starts at G and not at the identity, and g makes up for that. So two terms with the same
// point do not meet as equals, and only inputs that were built to do so need a second run, with
// the complete addition.
OUTLINE bool combine_var(paired_point *sum, const integer *g, term *terms, int count,
                         generator_multiples *multiples) {
  if (!multiples->is_built) build_generator_multiples(multiples);
  integer start = {{0}}, rest;
  start.digit[POSITIONS / DIGIT_BITS] = 1 << POSITIONS % DIGIT_BITS;
  scalar_reduce(&start, &start);
  scalar_subtract(&rest, g, &start);
  split_into_terms_var(&terms[count], &rest, multiples->entry, GENERATOR_WIDTH);

  add_terms_var(sum, &multiples->entry[0], terms, count + 2, false);
  if (!is_identity_var(sum)) return true;
  add_terms_var(sum, &multiples->entry[0], terms, count + 2, true);
  return !is_identity_var(sum);
}

// sum = g·G + k·P, given the table of P. Returns false if that is the identity.
INLINE bool combine_two_var(paired_point *sum, const integer *g, const integer *k,
                            const paired_table *table, generator_multiples *multiples) {
  term terms[4];
  split_into_terms_var(terms, k, table->entry, POINT_WIDTH);
  return combine_var(sum, g, terms, 2, multiples);
}

// Whether a point other than the identity is q.
INLINE bool is_same_point_var(const paired_point *p, const paired_affine *q) {
  fe gap;
  mask zero[2];
  paired_rescale(&gap, q, &p->z);
  fe_sub(&gap, &gap, &p->xy); // [4]
  fe_zero_lanes(zero, &gap);
  return zero[0] & zero[1];
}
