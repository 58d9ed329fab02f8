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

// These depend on the kind of column, so the reduction that includes this file defines them.

// total + the part of `sum` that has its weight + the part of `beneath` that has.
INLINE piece piece_add_column(piece total, column sum, column beneath);
// a + b
INLINE piece piece_add(piece a, piece b);
// One lane of a, in both.
INLINE piece piece_spread(piece a, int lane);

INLINE void clear_pieces(piece *pieces, int count) {
  UNROLLED_FOR (int k = 0; k < count; k++) pieces[k] = (piece){0};
}

// wide += a·b, for the first `rows` limbs of a.
//
// Those stay in registers, and each limb of b is read once and meets them all. Its products go to
// different columns, so none waits for another. Left to itself, the compiler would load both
// factors again for every product.
INLINE void add_rows(piece *restrict wide, const limb *a, int rows, const limb b[FE_LIMBS]) {
  limb x[FE_ROWS];
  UNROLLED_FOR (int i = 0; i < rows; i++) {
    x[i] = a[i];
    CONCEAL(x[i]);
  }
  column sums[FE_ROWS + FE_LIMBS];
  UNROLLED_FOR (int k = 0; k < rows + FE_LIMBS; k++) sums[k] = column_zero();
  UNROLLED_FOR (int k = 0; k < rows + FE_LIMBS; k++) {
    if (k < FE_LIMBS) {
      limb y = b[k];
      PIN(y);
      UNROLLED_FOR (int i = 0; i < rows; i++)
        sums[k + i] = column_add_product(sums[k + i], x[i], y);
    }
    wide[k] = piece_add_column(wide[k], sums[k], k > 0 ? sums[k - 1] : column_zero());
  }
}

OUTLINE void add_full_pass(piece *restrict wide, const limb *a, const limb b[FE_LIMBS]) {
  add_rows(wide, a, FE_ROWS, b);
}

OUTLINE void add_last_pass(piece *restrict wide, const limb *a, const limb b[FE_LIMBS]) {
  add_rows(wide, a, LAST_ROWS, b);
}

// wide += a·b, for the first `count` limbs of a.
INLINE void add_passes(piece *restrict wide, const limb *a, int count, const limb b[FE_LIMBS]) {
  int rest = count % FE_ROWS, full = count - rest;
  for (int i = 0; i < full; i += FE_ROWS) add_full_pass(wide + i, a + i, b);
  if (rest == 0) return;
  if (rest == LAST_ROWS)
    add_last_pass(wide + full, a + full, b);
  else
    add_rows(wide + full, a + full, rest, b);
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

// r = wide / R modulo p, which overwrites `wide`. The reduction defines this too.
OUTLINE void reduce_wide(fe *r, piece wide[restrict WIDE_PIECES]);

// r = in / R modulo p. A square is multiplied out like any other product.
INLINE void reduce(fe *r, const product *in) {
  piece wide[WIDE_PIECES];
  clear_pieces(wide, WIDE_PIECES);
  for (int t = 0; t < in->terms; t++) add_passes(wide, in->a[t], FE_LIMBS, in->b[t]);
  reduce_wide(r, wide);
}
