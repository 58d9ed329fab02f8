// OpenSSL's exchanges and ML-KEM-768. Contexts are made once wherever OpenSSL allows it, and the
// other side's key comes as bytes in every call.
#include <openssl/evp.h>
#include <openssl/x509.h>

#include "addon.h"

// One for each curve, by a number of the caller's choice.
static struct {
  EVP_PKEY_CTX *deriving;
  EVP_PKEY *peer;
} curves[256];

static EVP_PKEY_CTX *generating, *importing, *decapsulating;

// (curve number in one byte, secret key as PKCS #8)
static bool hold_key(const bytes *a) {
  const unsigned char *encoded = a[1].at;
  EVP_PKEY *own = d2i_AutoPrivateKey(NULL, &encoded, (long)a[1].length);
  if (!own) return false;
  // The copy supplies the curve. Each call to derive replaces its public key.
  curves[*a[0].at].peer = EVP_PKEY_dup(own);
  curves[*a[0].at].deriving = EVP_PKEY_CTX_new_from_pkey(NULL, own, NULL);
  EVP_PKEY_free(own);
  return EVP_PKEY_derive_init(curves[*a[0].at].deriving) > 0;
}

// (secret out, curve number in one byte, peer)
static bool derive(const bytes *a) {
  EVP_PKEY_CTX *deriving = curves[*a[1].at].deriving;
  EVP_PKEY *peer = curves[*a[1].at].peer;
  size_t length = a[0].length;
  // Decoding checks that the point is on the curve. The further check, which is turned off here,
  // would multiply it by the group's order: a second multiplication that these curves do not need.
  return EVP_PKEY_set1_encoded_public_key(peer, a[2].at, a[2].length) > 0 &&
         EVP_PKEY_derive_set_peer_ex(deriving, peer, 0) > 0 &&
         EVP_PKEY_derive(deriving, a[0].at, &length) > 0;
}

// (public key out). The secret key stays here, expanded, for decapsulate.
static bool keygen(const bytes *a) {
  EVP_PKEY *pair = NULL;
  size_t length = a[0].length;
  if (EVP_PKEY_generate(generating, &pair) <= 0) return false;
  EVP_PKEY_CTX_free(decapsulating);
  decapsulating = EVP_PKEY_CTX_new_from_pkey(NULL, pair, NULL);
  bool done = EVP_PKEY_get_raw_public_key(pair, a[0].at, &length) > 0 &&
              EVP_PKEY_decapsulate_init(decapsulating, NULL) > 0;
  EVP_PKEY_free(pair);
  return done;
}

// (ciphertext out, secret out, public key)
static bool encapsulate(const bytes *a) {
  EVP_PKEY *key = NULL;
  size_t cipher_length = a[0].length, secret_length = a[1].length;
  OSSL_PARAM encoded[] = {OSSL_PARAM_octet_string("pub", a[2].at, a[2].length), OSSL_PARAM_END};
  if (EVP_PKEY_fromdata(importing, &key, EVP_PKEY_PUBLIC_KEY, encoded) <= 0) return false;
  EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
  bool done = EVP_PKEY_encapsulate_init(context, NULL) > 0 &&
              EVP_PKEY_encapsulate(context, a[0].at, &cipher_length, a[1].at, &secret_length) > 0;
  EVP_PKEY_CTX_free(context);
  EVP_PKEY_free(key);
  return done;
}

// (secret out, ciphertext), with the key of the last keygen.
static bool decapsulate(const bytes *a) {
  size_t length = a[0].length;
  return EVP_PKEY_decapsulate(decapsulating, a[0].at, &length, a[1].at, a[1].length) > 0;
}

NAPI_MODULE_INIT() {
  static const addon_function functions[] = {
      {"holdKey", hold_key},        {"derive", derive},           {"keygen", keygen},
      {"encapsulate", encapsulate}, {"decapsulate", decapsulate}, {0},
  };
  if (OPENSSL_version_major() != OPENSSL_VERSION_MAJOR ||
      OPENSSL_version_minor() != OPENSSL_VERSION_MINOR) {
    napi_throw_error(env, NULL, "The addon is bound to another OpenSSL than it was built for.");
    return NULL;
  }
  generating = EVP_PKEY_CTX_new_from_name(NULL, "ML-KEM-768", NULL);
  importing = EVP_PKEY_CTX_new_from_name(NULL, "ML-KEM-768", NULL);
  EVP_PKEY_keygen_init(generating);
  EVP_PKEY_fromdata_init(importing);
  return export_functions(env, exports, functions);
}
