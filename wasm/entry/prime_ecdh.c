// The exchange module of a prime curve. entry/exchange.h describes the exports.
#include "protocol/prime_ecdh.h"

#include "entry/fusing.h"
#include "entry/secret_key.h"

static base_tables generator_tables;
static batch work_area;

EXPORT(public_key) status public_key(form to) {
  return ecdh_public_key(records, secret, to, &generator_tables);
}

EXPORT(multiply) status multiply(form to) { return ecdh_multiply(records, secret, to); }

EXPORT(multiply_batch) status multiply_batch(int count) {
  begin_batch(count);
  return ecdh_multiply_batch(records, count, secret, &work_area);
}

EXPORT(convert) status convert(form to) { return ecdh_convert(records, to); }

EXPORT(wipe) void wipe_all(bool everything) {
  int count = wipe_exchange(everything);
  if (count > 0) batch_wipe(&work_area, (count + 1) / 2);
}
