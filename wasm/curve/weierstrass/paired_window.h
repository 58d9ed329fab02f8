// One variable-base multiplication, by fixed windows.
#pragma once

#include "curve/weierstrass/paired_table.h"
#include "curve/weierstrass/windows.h"

// sum = k·p
OUTLINE void paired_product(paired_point *sum, const windowed_scalar *k, const paired_affine *p) {
  paired_table tables[PARTS];
#if CURVE_HAS_GLV
  // With a = 0, points over one Z are affine points of an isomorphic curve that has the same
  // formulas. The sum is formed there, and that Z joins its own at the end.
  fe table_z, endomorphism, one;
  table_over_one_z(&tables[0], &table_z, p);
  fe_load(&endomorphism, GLV_BETA);
  fe_load(&one, FE_ONE);
  fe_pair(&endomorphism, &endomorphism, 0, &one, 1);
  for (int i = 0; i < TABLE_SIZE; i++)
    fe_mul(&tables[1].entry[i], &tables[0].entry[i], &endomorphism);
#else
  table_of_affine(&tables[0], p);
#endif

  paired_affine entry;
  for (int window = WINDOWS - 1; window >= 0; window--) {
    bool is_top = window == WINDOWS - 1;
    if (!is_top) paired_double_times(sum, WINDOW_BITS);
    for (int part = 0; part < PARTS; part++) {
      table_read(&entry, &tables[part], k->coefficient[part][window]);
      if (is_top && part == 0)
        paired_from_affine(sum, &entry);
      else if (window > 0)
        paired_add(sum, &entry);
      else
        paired_add_complete(sum, &entry);
    }
  }

#if CURVE_HAS_GLV
  fe_mul(&sum->z, &sum->z, &table_z);
#endif
}

// r = k·p
INLINE void paired_multiply(paired_affine *r, const windowed_scalar *k, const paired_affine *p) {
  paired_point product;
  paired_product(&product, k, p);
  paired_to_affine(r, &product);
}
