// What crosses between an exchange module and src/crypto/exchange/abi.ts: one secret, and records
// that hold points. The caller writes them, calls an export, reads the results in place and then
// calls `wipe`. Each kind of curve exports
//
//   check_secret()                       the status of the secret
//   secret_from_seed()                   replaces SEED_BYTES of seed by a valid secret
//   public_key(form)                     record 0 = secret·G
//   multiply(form, cofactor)             record 0 = secret·record 0
//   multiply_batch(count, cofactor)      the same on `count` records, in FORM_X; each tag becomes
//                                        the status of its record
//   convert(form)                        validates record 0 and writes it again
//   wipe()                               erases every secret and all that derives from one
//
// or those of them that it has a use for; all but secret_from_seed and wipe return a status. An
// invalid secret takes the same path as any other, and only the status tells.
#pragma once

#include "base/mask.h"
#include "base/wipe.h"
#include "constants.h"

// How a point is written. On the way in, a record's tag is its form, with bit 0 of FORM_COMPRESSED
// the sign. Compressed and uncompressed records are SEC 1 encodings as they stand.
typedef enum { FORM_X = 0, FORM_COLLAPSED = 1, FORM_COMPRESSED = 2, FORM_UNCOMPRESSED = 4 } form;

typedef enum {
  STATUS_OK,
  STATUS_BAD_SECRET,
  STATUS_OUT_OF_RANGE,
  STATUS_NOT_ON_CURVE,
  STATUS_X_ZERO,
  STATUS_WRONG_SUBGROUP,
  STATUS_LOW_ORDER,
} status;

typedef struct {
  uint8_t tag, x[FIELD_BYTES], y[FIELD_BYTES];
} record;

#define SEED_BYTES (FIELD_BYTES + (FIELD_BYTES + 1) / 2)
#define BATCH_CAPACITY 512

static uint8_t secret[SEED_BYTES];
static record records[BATCH_CAPACITY];
static int records_used = 1; // a batch raises this, so that only batches pay for a long wipe

EXPORT(secret_address) uint8_t *secret_address(void) { return secret; }
EXPORT(records_address) record *records_address(void) { return records; }
EXPORT(batch_capacity) int batch_capacity(void) { return BATCH_CAPACITY; }

// Every batch calls this, so that `wipe` reaches all of its records.
INLINE void use_records(int count) {
  if (count > records_used) records_used = count;
}

INLINE status status_of_secret(mask valid) { return ~valid & STATUS_BAD_SECRET; }

// The part of `wipe` that every curve shares.
INLINE void wipe_boundary(void) {
  wipe(secret, sizeof secret);
  wipe(records, (size_t)records_used * sizeof(record));
  records_used = 1;
  wipe_stack();
}
