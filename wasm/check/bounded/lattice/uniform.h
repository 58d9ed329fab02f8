// Stands in for lattice/uniform.h when the bounds are checked: a sample is anything below q.
#pragma once

#include "lattice/poly.h"

typedef struct {
  char unused;
} gather_table;

typedef struct {
  int count;
} uniform_sampler;

INLINE bool any_uniform(poly *r) {
  for (int i = 0; i < OCTETS; i++) r->octets[i] = all_between(0, Q - 1);
  return true;
}

#define gather_table_fill(table) ((void)(table))
#define poly_sample_uniform_var(r, sampler, in, bytes, table)                                      \
  ((void)(sampler), (void)(table), any_uniform(r))
