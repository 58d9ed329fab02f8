// The exchange module of a Montgomery curve. entry/exchange.h describes the exports.
#include "protocol/xdh.h"

#include "entry/exchange.h"
#include "entry/fusing.h"

static base_tables generator_tables;
static fraction work_area[BATCH_CAPACITY / 2];

// RFC 7748 takes any bytes for a secret key. A product that comes out as zero is refused instead.
EXPORT(check_secret) status check_secret(void) { return STATUS_OK; }

EXPORT(public_key) status public_key(void) {
  return xdh_public_key(records, secret, &generator_tables);
}

EXPORT(multiply) status multiply(void) { return xdh_multiply(records, secret); }

EXPORT(multiply_batch) status multiply_batch(int count) {
  begin_batch(count);
  xdh_multiply_batch(records, count, secret, work_area);
  return STATUS_OK;
}

EXPORT(wipe) void wipe_all(bool everything) {
  int count = wipe_exchange(everything);
  wipe(work_area, (size_t)(count + 1) / 2 * sizeof *work_area);
}
