// What the exchange modules that have fixed-base tables add to entry/exchange.h. They export
//
//   public_keys(count, form)               each record = (the secret key in its x)·G, with the
//                                          status of that key for a tag
//   prepare()                              validates record 0, and builds its tables
//   multiply_prepared(form)                record 0 = secret·P, for the P of those tables
//   multiply_prepared_batch(count, form)   public_keys with that P for G
//
// A peer's tables are public and are never wiped. There is room for one peer's. The caller keeps a
// copy of the bytes from prepared_address to prepared_end_address, and puts it back before a use.
#pragma once

#include "curve/weierstrass/batch_fixed.h"
#include "entry/exchange.h"

static base_tables generator_tables;
static point_tables peer_tables;
static batch work_area;
static fixed_scalar batch_scalars[BATCH_CAPACITY];

EXPORT(prepared_address) point_tables *prepared_address(void) { return &peer_tables; }
EXPORT(prepared_end_address) point_tables *prepared_end_address(void) { return &peer_tables + 1; }

// Building tables takes no more of the work area than a batch of this size does.
#define PREPARING_COUNT (2 * FULL_WINDOWS)

// wipe_exchange, and the work areas of this file.
INLINE int wipe_prepared(bool everything) {
  int count = wipe_exchange(everything);
  if (count > 0) {
    batch_wipe(&work_area, (count + 1) / 2);
    wipe(batch_scalars, (size_t)count * sizeof *batch_scalars);
  }
  return count;
}
