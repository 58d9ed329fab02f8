// What crosses between an exchange module and src/crypto/exchange/abi.ts: one secret, and records
// that hold points. The caller writes them, calls an export, reads the results in place and then
// calls `wipe` (entry/stack.h). Each kind of curve exports
//
//   check_secret()                       the status of the secret
//   secret_from_seed()                   replaces SEED_BYTES of seed by a valid secret
//   public_key(form)                     record 0 = secret·G
//   multiply(form, cofactor)             record 0 = secret·record 0
//   multiply_batch(count, cofactor)      the same on `count` records, in FORM_X; each tag becomes
//                                        the status of its record
//   multiply_whole_batch(count, form)    the same with cofactor 1, in any form
//   convert(form)                        validates record 0 and writes it again
//
// or those of them that it has a use for, and entry/prepared.h describes some more. All but
// secret_from_seed return a status.
#pragma once

#include "curve/record.h"
#include "entry/stack.h"

static uint8_t secret[SEED_BYTES];
static record records[BATCH_CAPACITY];

// The size of the batch since the last wipe, or 0. Only batches then pay for a long wipe.
static int batch_count;

EXPORT(secret_address) uint8_t *secret_address(void) { return secret; }
EXPORT(records_address) record *records_address(void) { return records; }

// Every batch calls this first, so that `wipe` reaches all of its records.
INLINE void begin_batch(int count) {
  if (count > batch_count) batch_count = count;
}

// The part of `wipe` that every curve shares. Returns the size of the batch whose work area the
// caller must erase.
INLINE int wipe_exchange(bool everything) {
  int count = everything ? BATCH_CAPACITY : batch_count;
  wipe_stack();
  wipe(secret, sizeof secret);
  wipe(records, (size_t)(count > 0 ? count : 1) * sizeof(record));
  batch_count = 0;
  return count;
}
