// libsecp256k1 on the jobs that the package does: keys and signatures come and go as bytes.
#include <secp256k1.h>
#include <secp256k1_ecdh.h>
#include <secp256k1_recovery.h>
#include <secp256k1_schnorrsig.h>
#include <string.h>

#include "addon.h"

static secp256k1_context *context;

static bool parse_key(secp256k1_pubkey *key, bytes encoded) {
  return secp256k1_ec_pubkey_parse(context, key, encoded.at, encoded.length);
}

static bool compress_key(bytes out, const secp256k1_pubkey *key) {
  return secp256k1_ec_pubkey_serialize(context, out.at, &out.length, key, SECP256K1_EC_COMPRESSED);
}

// Stands in for the hash of the shared point, and gives that point compressed.
static int copy_point(unsigned char *out, const unsigned char *x, const unsigned char *y, void *data) {
  (void)data;
  out[0] = 2 | (y[31] & 1);
  memcpy(out + 1, x, 32);
  return 1;
}

// (shared point out, secret key, peer)
static bool derive(const bytes *a) {
  secp256k1_pubkey peer;
  return parse_key(&peer, a[2]) && secp256k1_ecdh(context, a[0].at, &peer, a[1].at, copy_point, NULL);
}

// (key out, key, tweak)
static bool add_tweak(const bytes *a) {
  secp256k1_pubkey key;
  return parse_key(&key, a[1]) && secp256k1_ec_pubkey_tweak_add(context, &key, a[2].at) &&
         compress_key(a[0], &key);
}

// (signature out, message, secret key, auxiliary randomness)
static bool sign_schnorr(const bytes *a) {
  secp256k1_keypair pair;
  return secp256k1_keypair_create(context, &pair, a[2].at) &&
         secp256k1_schnorrsig_sign32(context, a[0].at, a[1].at, &pair, a[3].at);
}

// (message, x-only key, signature)
static bool verify_schnorr(const bytes *a) {
  secp256k1_xonly_pubkey key;
  return secp256k1_xonly_pubkey_parse(context, &key, a[1].at) &&
         secp256k1_schnorrsig_verify(context, a[2].at, a[0].at, a[0].length, &key);
}

// (signature out, message, secret key)
static bool sign(const bytes *a) {
  secp256k1_ecdsa_signature signature;
  return secp256k1_ecdsa_sign(context, &signature, a[1].at, a[2].at, NULL, NULL) &&
         secp256k1_ecdsa_signature_serialize_compact(context, a[0].at, &signature);
}

// (message, key, signature)
static bool verify(const bytes *a) {
  secp256k1_pubkey key;
  secp256k1_ecdsa_signature signature;
  return parse_key(&key, a[1]) &&
         secp256k1_ecdsa_signature_parse_compact(context, &signature, a[2].at) &&
         secp256k1_ecdsa_verify(context, &signature, a[0].at, &key);
}

// (key out, message, signature, recovery id in one byte)
static bool recover(const bytes *a) {
  secp256k1_pubkey key;
  secp256k1_ecdsa_recoverable_signature signature;
  return secp256k1_ecdsa_recoverable_signature_parse_compact(context, &signature, a[2].at, *a[3].at) &&
         secp256k1_ecdsa_recover(context, &key, &signature, a[1].at) && compress_key(a[0], &key);
}

NAPI_MODULE_INIT() {
  static const addon_function functions[] = {
      {"derive", derive}, {"addTweak", add_tweak}, {"signSchnorr", sign_schnorr},
      {"verifySchnorr", verify_schnorr}, {"sign", sign}, {"verify", verify},
      {"recover", recover}, {0},
  };
  context = secp256k1_context_create(SECP256K1_CONTEXT_NONE);
  return export_functions(env, exports, functions);
}
