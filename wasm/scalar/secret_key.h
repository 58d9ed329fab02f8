// Secret keys of the prime and binary curves: FIELD_BYTES big-endian bytes, from 1 to n - 1.
#pragma once

#include "entry/exchange.h"
#include "integer/digits.h"

static const integer GROUP_ORDER = {ORDER_DIGITS};

// Reads the secret, and tells whether it is valid. If not, k is 1.
OUTLINE mask load_secret(integer *k) {
  integer_from_bytes(k, secret, FIELD_BYTES);
  mask valid = ~integer_is_zero(k) & integer_is_less(k, &GROUP_ORDER);
  integer_combine(k, valid & 1, k, 0, k, ~valid & 1);
  return valid;
}

EXPORT(check_secret) status check_secret(void) {
  integer k;
  return status_of_secret(load_secret(&k));
}

// (seed mod (n - 1)) + 1, as in FIPS 186-5, A.2.1.
EXPORT(secret_from_seed) void secret_from_seed(void) {
  integer modulus, rest;
  integer_combine(&modulus, 1, &GROUP_ORDER, 0, &GROUP_ORDER, -1);
  // The leading bytes are below the modulus as they stand. The others come in bit by bit, by
  // non-restoring division: the remainder stays in [-modulus, modulus).
  const int leading = (ORDER_BITS - 1) / 8;
  integer_from_bytes(&rest, secret, leading);
  for (int i = 8 * leading; i < 8 * SEED_BYTES; i++) {
    int32_t bit = secret[i / 8] >> (7 - i % 8) & 1;
    integer_combine(&rest, 2, &rest, ~integer_is_negative(&rest) | 1, &modulus, bit);
  }
  integer_lift(&rest, &modulus);
  integer_add_small(&rest, 1);
  integer_to_bytes(secret, FIELD_BYTES, &rest);
}
