// Secret keys of the prime and binary curves: FIELD_BYTES big-endian bytes, from 1 to n - 1.
#pragma once

#include "curve/parameters.h"
#include "scalar/order.h"

// Reads a secret key, and tells whether it is valid. If not, k is 1.
OUTLINE mask read_secret_key(integer *k, const uint8_t secret_key[FIELD_BYTES]) {
  integer_from_bytes(k, secret_key, FIELD_BYTES);
  mask valid = ~integer_is_zero(k) & integer_is_less(k, &GROUP_ORDER);
  integer_keep_if(k, valid, 1);
  return valid;
}

// The secret key (seed mod (n - 1)) + 1, as in FIPS 186-5, A.2.1. It may overwrite the seed.
INLINE void secret_key_from_seed(uint8_t secret_key[FIELD_BYTES], const uint8_t seed[SEED_BYTES]) {
  integer modulus, rest;
  integer_combine(&modulus, 1, &GROUP_ORDER, 0, &GROUP_ORDER, -1);
  // The leading bytes are below the modulus as they stand. The others come in bit by bit, by
  // non-restoring division: each step doubles the remainder and moves it towards zero by the
  // modulus, so that it stays in [-modulus, modulus).
  const int leading = (ORDER_BITS - 1) / 8;
  integer_from_bytes(&rest, seed, leading);
  for (int i = 8 * leading; i < 8 * SEED_BYTES; i++) {
    int32_t bit = seed[i / 8] >> (7 - i % 8) & 1;
    int32_t towards_zero = mask_select(integer_is_negative(&rest), 1, -1);
    integer_combine(&rest, 2, &rest, towards_zero, &modulus, bit);
  }
  integer_lift(&rest, &modulus);
  integer_add_small(&rest, 1);
  integer_to_bytes(secret_key, FIELD_BYTES, &rest);
}
