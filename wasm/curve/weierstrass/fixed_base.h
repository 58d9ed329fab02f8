// Multiples of the generator with no doublings: each window has a table of its own. The tables
// are computed on first use, which is cheaper than downloading them.
#pragma once

#include "curve/weierstrass/paired_table.h"

// They hold nothing secret. Start them at zero.
typedef struct {
  paired_table window[FULL_WINDOWS]; // window i has the multiples of 32^i·G
  bool is_built;                     // set last, so that a build that is cut short starts again
} base_tables;

OUTLINE void build_base_tables(base_tables *tables) {
  fe base, y;
  fe_load(&base, CURVE_GX);
  fe_load(&y, CURVE_GY);
  fe_pair(&base, &base, 0, &y, 1);
  for (int window = 0; window < FULL_WINDOWS; window++) {
    table_of_affine(&tables->window[window], &base);
    paired_point next; // 31·base + base
    paired_from_affine(&next, &tables->window[window].entry[TABLE_SIZE - 1]);
    paired_add(&next, &base);
    paired_to_affine(&base, &next);
  }
  tables->is_built = true;
}

// r = k·G for k in 1..n-1.
//
// Before window i, the sum is an odd multiple of G, below 32^i in size, and the entry is an even
// one. So their sum and their difference are not zero, and they are below 32^(i+1) in size. Only in
// the top window is that large enough to be a multiple of n, so only it needs the complete
// addition.
OUTLINE void multiply_base(paired_affine *r, const integer *k, base_tables *tables) {
  if (!tables->is_built) build_base_tables(tables);
  integer odd;
  int8_t coefficients[FULL_WINDOWS];
  make_odd(&odd, k);
  recode(coefficients, FULL_WINDOWS, &odd);

  paired_sum sum;
  paired_affine entry;
  table_read(&sum.xy, &tables->window[0], coefficients[0]);
  fe_load(&sum.powers, FE_ONE);
  for (int window = 1; window < FULL_WINDOWS - 1; window++) {
    table_read(&entry, &tables->window[window], coefficients[window]);
    paired_sum_add(&sum, &entry);
  }

  paired_point total;
  paired_from_sum(&total, &sum);
  table_read(&entry, &tables->window[FULL_WINDOWS - 1], coefficients[FULL_WINDOWS - 1]);
  paired_add_complete(&total, &entry);
  paired_to_affine(r, &total);
}
