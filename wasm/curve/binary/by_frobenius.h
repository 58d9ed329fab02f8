// The multiplication of multiply.h on a Koblitz curve, by the τ-adic windows of tau_adic.h.
#pragma once

#include "curve/binary/codec.h"
#include "curve/binary/lambda.h"
#include "curve/binary/tau_adic.h"

typedef tau_scalar multiplier;

INLINE void multiplier_of(multiplier *r, const integer *k, int bits) {
  (void)bits;
  tau_recode(r, k);
}

// One entry of the table: ±τ^power·(entry `source`) ± P. The operands are small multiples of P, one
// even and one odd, so the addition meets no exception.
typedef struct {
  int8_t entry, source, power, negates_source, negates_point;
} table_step;

// table[i] = α(2i + 1)·P, given P in table[0].
OUTLINE void fill_tau_table(lambda_affine table[TAU_ENTRIES]) {
  static const table_step PLAN[TAU_ENTRIES - 1] = TAU_TABLE_PLAN;
  lambda_point entries[TAU_ENTRIES];
  lambda_from_affine(&entries[0], &table[0]);
  for (int i = 0; i < TAU_ENTRIES - 1; i++) {
    const table_step *step = &PLAN[i];
    lambda_point *sum = &entries[step->entry];
    lambda_frobenius(sum, &entries[step->source], step->power);
    if (step->negates_source) fe_add(&sum->l, &sum->l, &sum->z);
    lambda_affine addend;
    fe_copy(&addend.x, &table[0].x);
    fe_add_bit(&addend.lambda, &table[0].lambda, -step->negates_point);
    lambda_add(sum, &addend);
  }

  fe inverses[TAU_ENTRIES - 1], scratch[TAU_ENTRIES - 1];
  for (int i = 1; i < TAU_ENTRIES; i++) fe_copy(&inverses[i - 1], &entries[i].z);
  fe_invert_all(inverses, scratch, TAU_ENTRIES - 1);
  for (int i = 1; i < TAU_ENTRIES; i++) lambda_to_affine(&table[i], &entries[i], &inverses[i - 1]);
}

// r = α(coefficient)·P, reading every entry.
OUTLINE void read_tau_table(lambda_affine *r, const lambda_affine table[TAU_ENTRIES],
                            int32_t coefficient) {
  fe x, lambda;
  fe_copy(&x, &table[0].x);
  fe_copy(&lambda, &table[0].lambda);
  for (int i = 1; i < TAU_ENTRIES; i++) {
    mask chosen = coefficient_selects(coefficient, i);
    fe_select(&x, chosen, &table[i].x, &x);
    fe_select(&lambda, chosen, &table[i].lambda, &lambda);
  }
  fe_copy(&r->x, &x);
  fe_add_bit(&r->lambda, &lambda, mask_if_negative(coefficient));
}

// sum = k·p
OUTLINE void tau_multiply(lambda_point *sum, const tau_scalar *k, encoded_point *p) {
  lambda_affine table[TAU_ENTRIES], entry;
  fe_copy(&table[0].x, &p->x);
  ratio_of(&table[0].lambda, p);
  fe_add(&table[0].lambda, &table[0].lambda, &p->x);
  fill_tau_table(table);

  read_tau_table(&entry, table, k->coefficient[TAU_WINDOWS - 1]);
  lambda_from_affine(sum, &entry);
  for (int i = TAU_WINDOWS - 2; i >= 0; i--) {
    lambda_frobenius(sum, sum, TAU_STEP);
    read_tau_table(&entry, table, k->coefficient[i]);
    lambda_add(sum, &entry);
  }

  // Z = 0 can only mean that the last addition met equal points.
  lambda_point twice;
  lambda_double_affine(&twice, &entry);
  mask were_equal = fe_is_zero(&sum->z);
  fe_select(&sum->x, were_equal, &twice.x, &sum->x);
  fe_select(&sum->l, were_equal, &twice.l, &sum->l);
  fe_select(&sum->z, were_equal, &twice.z, &sum->z);
}

INLINE void multiply_x(encoded_point *p, fe *denominator, const multiplier *k) {
  lambda_point product;
  tau_multiply(&product, k, p);
  fe_copy(&p->x, &product.x);
  fe_copy(denominator, &product.z);
}

INLINE void multiply_whole(encoded_point *p, const multiplier *k, form to) {
  lambda_point product;
  lambda_affine affine;
  tau_multiply(&product, k, p);
  fe_invert(&product.z, &product.z);
  lambda_to_affine(&affine, &product, &product.z);
  fe ratio;
  fe_copy(&p->x, &affine.x);
  fe_add(&ratio, &affine.lambda, &affine.x);
  set_ratio(p, &ratio, to);
}
