// Multiples of the generator with no doublings: each window has a table of its own. The tables
// are computed on first use, which is cheaper than downloading them.
#pragma once

#include "curve/weierstrass/paired_table.h"

static paired_table base_tables[FULL_WINDOWS]; // of 32^i·G
static bool base_tables_built;

OUTLINE void build_base_tables(void) {
  fe base, y;
  fe_load(&base, CURVE_GX);
  fe_load(&y, CURVE_GY);
  fe_pair(&base, &base, 0, &y, 1);
  for (int window = 0; window < FULL_WINDOWS; window++) {
    table_of_affine(&base_tables[window], &base);
    paired_point next; // 31·base + base
    paired_from_affine(&next, &base_tables[window].entry[TABLE_SIZE - 1]);
    paired_add(&next, &base);
    paired_to_affine(&base, &next);
  }
  base_tables_built = true;
}

// r = k·G for k in 1..n-1.
//
// Before window i the sum is an odd multiple of G below 32^i, and the entry an even one. They
// differ, and by less than 32^(i+1), so they can meet modulo n in the top window alone.
OUTLINE void multiply_base(paired_affine *r, const integer *k) {
  if (!base_tables_built) build_base_tables();
  integer odd;
  int8_t digits[FULL_WINDOWS];
  make_odd(&odd, k);
  recode(digits, FULL_WINDOWS, &odd);

  paired_sum sum;
  paired_affine entry;
  table_read(&sum.xy, &base_tables[0], digits[0]);
  fe_load(&sum.powers, FE_ONE);
  for (int window = 1; window < FULL_WINDOWS - 1; window++) {
    table_read(&entry, &base_tables[window], digits[window]);
    paired_sum_add(&sum, &entry);
  }

  paired_point total;
  paired_from_sum(&total, &sum);
  table_read(&entry, &base_tables[FULL_WINDOWS - 1], digits[FULL_WINDOWS - 1]);
  paired_add_complete(&total, &entry);
  paired_to_affine(r, &total);
}
