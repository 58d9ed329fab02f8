// HMAC-SHA-256 (RFC 2104) with a key of 32 bytes. Its time depends on lengths alone.
#pragma once

#include "hash/sha256.h"

// Begins a hash with one block: the key, filled up with zeros, and each byte XORed with `pad`.
OUTLINE void hmac_begin_with_key(sha256 *hash, const uint8_t key[SHA256_BYTES], uint8_t pad) {
  uint8_t block[SHA256_BLOCK_BYTES];
  for (int i = 0; i < SHA256_BYTES; i++) {
    block[i] = key[i] ^ pad;
    block[SHA256_BYTES + i] = pad;
  }
  sha256_begin(hash);
  sha256_absorb(hash, block, sizeof block);
}

// The result may replace the key or the message.
OUTLINE void hmac_sha256(uint8_t mac[SHA256_BYTES], const uint8_t key[SHA256_BYTES],
                         const void *message, size_t length) {
  sha256 hash;
  uint8_t inner[SHA256_BYTES];
  hmac_begin_with_key(&hash, key, 0x36);
  sha256_absorb(&hash, message, length);
  sha256_end(inner, &hash);
  hmac_begin_with_key(&hash, key, 0x5c);
  sha256_absorb(&hash, inner, sizeof inner);
  sha256_end(mac, &hash);
}
