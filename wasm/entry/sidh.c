// The SIDH exchange, for src/study/sidh/abi.ts. The caller writes the secret and the peer's
// key, calls a step, reads its result from where the key was if the status is zero, and calls
// `wipe`.
#include "protocol/sidh/sidh.h"

#include "entry/stack.h"

static uint8_t secret[SECRET_BYTES], key[PUBLIC_KEY_BYTES];

EXPORT(secret_address) uint8_t *secret_address(void) { return secret; }
EXPORT(key_address) uint8_t *key_address(void) { return key; }

EXPORT(public_key) sidh_status public_key(bool is_bob) {
  return sidh_public_key(key, secret, is_bob ? &BOB : &ALICE);
}

EXPORT(shared_secret) sidh_status shared_secret(bool is_bob) {
  return sidh_shared_secret(key, secret, key, is_bob ? &BOB : &ALICE);
}

EXPORT(wipe) void wipe_all(void) {
  wipe(secret, sizeof secret);
  wipe(key, sizeof key);
  wipe_stack();
}

#ifdef __wasm_relaxed_simd__
// Whether this engine fuses, and then gets a known answer that takes every kind of field operation
// at full size: Bob's basis lies on a curve with j = 1728.
EXPORT(relaxed_is_sound) bool relaxed_is_sound(void) {
  if (!fe_fuses()) return false;
  basis x;
  curve e;
  fp2 j;
  uint8_t bytes[FP2_BYTES];
  basis_from_bytes(&x, BOB_BASIS);
  curve_through(&e, &x);
  j_invariant(&j, &e);
  fp2_to_bytes(bytes, &j);
  int wrong = (bytes[0] + 256 * bytes[1]) ^ 1728;
  for (int i = 2; i < FP2_BYTES; i++) wrong |= bytes[i];
  return !wrong;
}
#endif
