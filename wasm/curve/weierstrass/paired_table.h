// Tables of the odd multiples of a public point, and reading one without showing which.
#pragma once

#include "curve/weierstrass/paired_jacobian.h"
#include "curve/weierstrass/scan.h"

typedef struct {
  paired_affine entry[TABLE_SIZE]; // P, 3P, ... 31P
} paired_table;

// Fills the table with the (X | Y) of Jacobian points that all have one Z, left in lane 1 of z. If
// z is null they are made affine instead, for one inversion. It overwrites `twice`, which is 2p.
OUTLINE void table_from_double(paired_table *table, fe *z, const paired_affine *p,
                               paired_point *twice) {
  // Each addition multiplies Z by its H, and leaves (H² | H³) in its gap.
  fe gaps[TABLE_SIZE], last_z;
  paired_rescale(&table->entry[0], p, &twice->z);
  cold_pair(&last_z, &twice->z, 1, &twice->z, 1);
  for (int i = 1; i < TABLE_SIZE; i++) {
    cold_sub(&gaps[i], &table->entry[i - 1], &twice->xy); // [4]: one of the two is always [1]
    fe_mul(&last_z, &last_z, &gaps[i]);                   // (Z | ·)
    co_z_add(&table->entry[i], &twice->xy, &table->entry[i - 1], &gaps[i]);
  }

  fe factors; // (u² | u³), where u is the wanted Z over that of entry i
  if (z) {
    cold_pair(z, &last_z, 0, &last_z, 0);
    cold_load(&factors, FE_ONE);
  } else {
    fe_invert_first_lane(&last_z, &last_z);
    scale_factors(&factors, &last_z);
  }
  for (int i = TABLE_SIZE - 1; i >= 0; i--) {
    fe_mul(&table->entry[i], &table->entry[i], &factors);
    if (i > 0) fe_mul(&factors, &factors, &gaps[i]);
  }
}

// The same, from p alone.
INLINE void table_over_one_z(paired_table *table, fe *z, const paired_affine *p) {
  paired_point twice;
  paired_from_affine(&twice, p);
  paired_double(&twice);
  table_from_double(table, z, p, &twice);
}

OUTLINE void table_of_affine(paired_table *table, const paired_affine *p) {
  table_over_one_z(table, NULL, p);
}

// r = coefficient·P, reading every entry.
OUTLINE void table_read(paired_affine *r, const paired_table *table, int32_t coefficient) {
  fe chosen, negated;
  scan_table(&chosen, table->entry, coefficient);
  fe_scale_lanes(&negated, &chosen, 1, -1);
  fe_select(r, mask_if_negative(coefficient), &negated, &chosen);
}
