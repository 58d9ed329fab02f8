// Schoolbook products for long fields, FE_ROWS rows at a pass, gathered in memory.
//
// Unrolled whole, as product.h has it, a product of 18 limbs or more is tens of kilobytes of
// machine code, which the processor fetches more slowly than it can multiply. This loop stays in
// its caches.
#pragma once

#include "field/prime/product.h"

// Where FE_ROWS does not divide FE_LIMBS, a last, shorter pass takes the rows that are left.
#define LAST_ROWS (FE_LIMBS % FE_ROWS)
#define FULL_PASS_LIMBS (FE_LIMBS - LAST_ROWS)

#define WIDE_PIECES (2 * FE_LIMBS)

// total + the part of `sum` that has its weight + the part of `beneath` that has. It depends on the
// kind of column, so the reduction that includes this file defines it.
INLINE piece piece_add_column(piece total, column sum, column beneath);

// Reads limbs once. Left to itself, the compiler loads both factors again for every product.
INLINE void hold_limbs(limb *held, const limb *limbs, int count) {
  UNROLLED_FOR (int i = 0; i < count; i++) {
    held[i] = limbs[i];
    CONCEAL(held[i]);
  }
}

// wide += a·b, for the first `rows` limbs of a.
INLINE void add_rows(piece *restrict wide, const limb *a, int rows, const limb b[FE_LIMBS]) {
  limb x[FE_ROWS], y[FE_LIMBS];
  hold_limbs(x, a, rows);
  hold_limbs(y, b, FE_LIMBS);
  column beneath = column_zero();
  UNROLLED_FOR (int k = 0; k < rows + FE_LIMBS; k++) {
    column sum = column_zero();
    UNROLLED_FOR (int i = 0; i < rows; i++) {
      if (k - i >= 0 && k - i < FE_LIMBS) sum = column_add_product(sum, x[i], y[k - i]);
    }
    wide[k] = piece_add_column(wide[k], sum, beneath);
    beneath = sum;
  }
}

OUTLINE void add_full_pass(piece *restrict wide, const limb *a, const limb b[FE_LIMBS]) {
  add_rows(wide, a, FE_ROWS, b);
}

OUTLINE void add_last_pass(piece *restrict wide, const limb *a, const limb b[FE_LIMBS]) {
  add_rows(wide, a, LAST_ROWS, b);
}

#if !PRIME_IS_GENERAL
_Static_assert(FE_ROWS <= REDUCER_ZEROS, "a pass of the reduction leaves its own quotient alone");

// wide += quotient·REDUCER, which changes none of the first REDUCER_ZEROS pieces.
INLINE void add_reducer_rows(piece *wide, const piece *quotient, int rows) {
  column beneath = column_zero();
  UNROLLED_FOR (int k = REDUCER_ZEROS; k < rows + FE_LIMBS; k++) {
    column sum = column_zero();
    UNROLLED_FOR (int i = 0; i < rows; i++) {
      if (k - i < FE_LIMBS) sum = column_add_multiple(sum, quotient[i], REDUCER[k - i]);
    }
    wide[k] = piece_add_column(wide[k], sum, beneath);
    beneath = sum;
  }
}
#endif

// r = wide / R modulo p, which overwrites `wide`. The reduction that includes this file defines it,
// for the same reason.
OUTLINE void reduce_wide(fe *r, piece wide[restrict WIDE_PIECES]);

// r = in / R modulo p. A square is multiplied out like any other product.
INLINE void reduce(fe *r, const product *in) {
  piece wide[WIDE_PIECES];
  UNROLLED_FOR (int k = 0; k < WIDE_PIECES; k++) wide[k] = (piece){0};
  for (int t = 0; t < in->terms; t++) {
    for (int i = 0; i < FULL_PASS_LIMBS; i += FE_ROWS)
      add_full_pass(wide + i, in->a[t] + i, in->b[t]);
    if (LAST_ROWS) add_last_pass(wide + FULL_PASS_LIMBS, in->a[t] + FULL_PASS_LIMBS, in->b[t]);
  }
  reduce_wide(r, wide);
}
