// The exports of entry/exchange.h that are alike on prime and binary curves.
#pragma once

#include "curve/secret_key.h"
#include "entry/exchange.h"

EXPORT(check_secret) status check_secret(void) {
  integer k;
  return status_of_secret(read_secret_key(&k, secret));
}

EXPORT(secret_from_seed) void secret_from_seed(void) { secret_key_from_seed(secret, secret); }
