// The points module of a prime curve, with the buffers of entry/exchange.h and one more record, the
// base. src/crypto/points/abi.ts is the other side. Each export returns a status.
//
//   multiply(form)                       record 0 = secret·record 0, where the secret may be zero
//   negate(form)                         record 0 = -record 0
//   sum(count, form)                     base = the sum of the records, whose tags become statuses
//   add_tweaks(count, has_base, form)    each record = base + (the tweak in its x)·G, with its
//                                        status for a tag. Without a base, that multiple of G alone
//   scalar(operation)                    secret = secret (operation) the x of record 0
#include "protocol/points.h"

#include "entry/exchange.h"
#include "entry/fusing.h"

static record base;
static base_tables generator_tables;
static batch work_area;
static fixed_scalar batch_scalars[BATCH_CAPACITY];

EXPORT(base_address) record *base_address(void) { return &base; }

EXPORT(multiply) status multiply(form to) { return points_multiply(records, secret, to); }

EXPORT(negate) status negate(form to) { return points_negate(records, to); }

EXPORT(sum) status sum_records(int count, form to) {
  begin_batch(count);
  return points_sum(&base, records, count, to, &work_area);
}

EXPORT(add_tweaks) status add_tweaks(int count, bool has_base, form to) {
  begin_batch(count);
  return points_add_tweaks(records, count, has_base ? &base : NULL, to,
                           built_base_tables(&generator_tables), &work_area, batch_scalars);
}

EXPORT(scalar) status operate_on_scalars(int operation) {
  return points_scalar(secret, records[0].x, operation);
}

EXPORT(wipe) void wipe_all(bool everything) {
  int count = wipe_exchange(everything);
  wipe(&base, sizeof base);
  batch_wipe(&work_area, (count + 1) / 2);
  wipe(batch_scalars, (size_t)count * sizeof *batch_scalars);
}
