// Tables of the odd multiples of a public point, and reading one without showing which.
#pragma once

#include "curve/weierstrass/paired_jacobian.h"
#include "curve/weierstrass/scan.h"

typedef struct {
  paired_affine entry[TABLE_SIZE]; // P, 3P, ... 31P
} paired_table;

// table_over_one_z, given twice = 2p, which it overwrites.
OUTLINE void table_from_double(paired_table *table, fe *z, const paired_affine *p,
                               paired_point *twice) {
  paired_rescale(&table->entry[0], p, &twice->z);

  fe z_step[TABLE_SIZE]; // the Z of entry i over that of entry i - 1
  for (int i = 1; i < TABLE_SIZE; i++) {
    fe gap, unused;
    cold_sub(&gap, &table->entry[i - 1], &twice->xy); // [4]: one of the two is always [1]
    transpose(&z_step[i], &unused, &gap, &gap);
    co_z_add(&table->entry[i], &twice->xy, &table->entry[i - 1], &gap);
  }

  fe ratio; // the last Z over that of entry i
  cold_load(&ratio, FE_ONE);
  for (int i = TABLE_SIZE - 2; i >= 0; i--) {
    fe_mul(&ratio, &ratio, &z_step[i + 1]);
    paired_rescale(&table->entry[i], &table->entry[i], &ratio);
  }
  fe_shrink(&table->entry[TABLE_SIZE - 1], &table->entry[TABLE_SIZE - 1]);
  fe_mul(z, &ratio, &twice->z);
}

// Fills the table with the (X | Y) of Jacobian points that all have one Z, left in lane 1 of z.
INLINE void table_over_one_z(paired_table *table, fe *z, const paired_affine *p) {
  paired_point twice;
  paired_from_affine(&twice, p);
  paired_double(&twice);
  table_from_double(table, z, p, &twice);
}

OUTLINE void table_of_affine(paired_table *table, const paired_affine *p) {
  fe z, factors;
  table_over_one_z(table, &z, p);
  invert_z(&z, &z);
  scale_factors(&factors, &z);
  for (int i = 0; i < TABLE_SIZE; i++) fe_mul(&table->entry[i], &table->entry[i], &factors);
}

// r = coefficient·P, reading every entry.
OUTLINE void table_read(paired_affine *r, const paired_table *table, int32_t coefficient) {
  fe chosen, negated;
  scan_table(&chosen, table->entry, coefficient);
  fe_scale_lanes(&negated, &chosen, 1, -1);
  fe_select(r, mask_if_negative(coefficient), &negated, &chosen);
}
