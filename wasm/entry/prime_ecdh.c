// The exchange module of a prime curve. entry/exchange.h and entry/prepared.h describe the exports.
#include "protocol/prime_ecdh.h"

#include "entry/fusing.h"
#include "entry/prepared.h"
#include "entry/secret_key.h"

static lane_table batch_tables[BATCH_PAIRS];

EXPORT(public_key) status public_key(form to) {
  return ecdh_multiply_fixed(records, secret, to, built_base_tables(&generator_tables));
}

EXPORT(public_keys) status public_keys(int count, form to) {
  begin_batch(count);
  const point_tables *tables = built_base_tables(&generator_tables);
  ecdh_multiply_fixed_batch(records, count, to, tables, &work_area, batch_scalars);
  return STATUS_OK;
}

EXPORT(multiply) status multiply(form to) { return ecdh_multiply(records, secret, to); }

EXPORT(multiply_whole_batch) status multiply_whole_batch(int count, form to) {
  begin_batch(count);
  return ecdh_multiply_batch(records, count, secret, to, &work_area, batch_tables);
}

EXPORT(multiply_batch) status multiply_batch(int count) {
  return multiply_whole_batch(count, FORM_X);
}

EXPORT(prepare) status prepare(void) {
  begin_batch(PREPARING_COUNT);
  return ecdh_prepare(&peer_tables, records, &work_area);
}

EXPORT(multiply_prepared) status multiply_prepared(form to) {
  return ecdh_multiply_fixed(records, secret, to, &peer_tables);
}

EXPORT(multiply_prepared_batch) status multiply_prepared_batch(int count, form to) {
  begin_batch(count);
  ecdh_multiply_fixed_batch(records, count, to, &peer_tables, &work_area, batch_scalars);
  return STATUS_OK;
}

EXPORT(convert) status convert(form to) { return ecdh_convert(records, to); }

// The tables of a batch go too: a point may itself be a shared secret.
EXPORT(wipe) void wipe_all(bool everything) {
  int count = wipe_prepared(everything);
  if (count > 0) wipe(batch_tables, (size_t)(count + 1) / 2 * sizeof *batch_tables);
}
