// The module that signs. src/crypto/sign/sign-abi.ts is the other side: it fills the inputs, calls
// the exports, reads the output and then calls `wipe` (entry/stack.h).
//
//   secret_from_seed()      replaces SEED_BYTES of seed by a valid secret
//   schnorr_public_key()    output = the x-only public key of the secret
//   schnorr_begin(), schnorr_commit(), schnorr_end()
//                           output = a signature, with `extra` for auxiliary randomness. Between
//                           each two, the whole message goes through absorb
//   absorb(length)          hashes that many bytes of the chunk
//   ecdsa_sign(has_extra)   output = a signature and its recovery id, of the hash in the chunk
#include "protocol/ecdsa_sign.h"
#include "protocol/schnorr_sign.h"

#include "entry/declassify.h"
#include "entry/stack.h"

static uint8_t secret[SEED_BYTES], extra[SHA256_BYTES], chunk[CHUNK_BYTES];
static recoverable_signature output;
static schnorr_signer signer;
static base_tables generator_tables;

EXPORT(secret_address) uint8_t *secret_address(void) { return secret; }
EXPORT(extra_address) uint8_t *extra_address(void) { return extra; }
EXPORT(chunk_address) uint8_t *chunk_address(void) { return chunk; }
EXPORT(output_address) void *output_address(void) { return &output; }

EXPORT(secret_from_seed) void secret_from_seed(void) { secret_key_from_seed(secret, secret); }

EXPORT(schnorr_public_key) status public_key(void) {
  return schnorr_public_key(output.signature.r, secret, &generator_tables);
}

EXPORT(schnorr_begin) void begin(void) { schnorr_begin(&signer, secret, extra, &generator_tables); }

EXPORT(absorb) void absorb(size_t length) { sha256_absorb(&signer.hash, chunk, length); }

EXPORT(schnorr_commit) void commit(void) {
  schnorr_commit(&output.signature, &signer, &generator_tables);
}

EXPORT(schnorr_end) status end(void) { return schnorr_end(&output.signature, &signer); }

EXPORT(ecdsa_sign) status sign(bool has_extra) {
  return ecdsa_sign(&output, secret, chunk, has_extra ? extra : NULL, &generator_tables);
}

// Every call is followed by a wipe of everything, since there is so little of it.
EXPORT(wipe) void wipe_all(void) {
  wipe_stack();
  wipe(secret, sizeof secret);
  wipe(extra, sizeof extra);
  wipe(chunk, sizeof chunk);
  wipe(&output, sizeof output);
  wipe(&signer, sizeof signer);
}
