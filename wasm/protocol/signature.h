// What Schnorr and ECDSA signatures have in common.
#pragma once

#include "curve/record.h"
#include "protocol/signature_parameters.h"

// Two big-endian numbers. r comes from the x of the nonce's point, and s is a scalar.
typedef struct {
  uint8_t r[FIELD_BYTES], s[FIELD_BYTES];
} signature;

INLINE void copy_field_bytes(uint8_t to[FIELD_BYTES], const uint8_t from[FIELD_BYTES]) {
  for (int i = 0; i < FIELD_BYTES; i++) to[i] = from[i];
}
