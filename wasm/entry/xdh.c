// The exchange module of a Montgomery curve. entry/exchange.h and entry/prepared.h describe the
// exports.
#include "protocol/xdh.h"

#include "entry/fusing.h"
#include "entry/prepared.h"

// RFC 7748 takes any bytes for a secret key. A product that comes out as zero is refused instead.
EXPORT(check_secret) status check_secret(void) { return STATUS_OK; }

EXPORT(public_key) status public_key(void) {
  return xdh_multiply_fixed(records, secret, built_base_tables(&generator_tables));
}

EXPORT(public_keys) status public_keys(int count) {
  begin_batch(count);
  const point_tables *tables = built_base_tables(&generator_tables);
  xdh_multiply_fixed_batch(records, count, tables, &work_area, batch_scalars);
  return STATUS_OK;
}

EXPORT(multiply) status multiply(void) { return xdh_multiply(records, secret); }

EXPORT(multiply_batch) status multiply_batch(int count) {
  begin_batch(count);
  xdh_multiply_batch(records, count, secret, work_area.slopes);
  return STATUS_OK;
}

EXPORT(prepare) status prepare(void) {
  begin_batch(PREPARING_COUNT);
  return xdh_prepare_var(&peer_tables, records, &work_area);
}

EXPORT(multiply_prepared) status multiply_prepared(void) {
  return xdh_multiply_fixed(records, secret, &peer_tables);
}

EXPORT(multiply_prepared_batch) status multiply_prepared_batch(int count) {
  begin_batch(count);
  xdh_multiply_fixed_batch(records, count, &peer_tables, &work_area, batch_scalars);
  return STATUS_OK;
}

EXPORT(wipe) void wipe_all(bool everything) { wipe_prepared(everything); }
