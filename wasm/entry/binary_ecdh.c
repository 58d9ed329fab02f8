// The exchange module of a binary curve. entry/exchange.h describes the exports.
#include "protocol/binary_batch.h"

#include "entry/secret_key.h"

static batch work_area;

EXPORT(public_key) status public_key(form to) { return ecdh_public_key(records, secret, to); }

EXPORT(multiply) status multiply(form to, bool cofactor) {
  return ecdh_multiply(records, secret, to, cofactor);
}

EXPORT(multiply_batch) status multiply_batch(int count, bool cofactor) {
  begin_batch(count);
  return ecdh_multiply_batch(records, count, secret, cofactor, &work_area);
}

EXPORT(convert) status convert(form to) { return ecdh_convert(records, to); }

EXPORT(wipe) void wipe_all(bool everything) { batch_wipe(&work_area, wipe_exchange(everything)); }
