// SHA-256 (FIPS 180-4). Its time depends on lengths alone.
#pragma once

#include "base/compiler.h"
#include "hash/sha256_parameters.h"

#define SHA256_BYTES 32
#define SHA256_BLOCK_BYTES 64

// A hash in progress.
typedef struct {
  uint32_t state[8];
  uint64_t length;                   // how many bytes it has absorbed
  uint8_t block[SHA256_BLOCK_BYTES]; // those of them that do not fill a block yet
} sha256;

INLINE uint32_t rotate_right(uint32_t word, int bits) { return word >> bits | word << (32 - bits); }

// Section 6.2.2. The schedule keeps its last 16 words. The working variables stay in place while
// their names move, so that `working[(8 - i) % 8]` is a in round i.
OUTLINE void sha256_compress(sha256 *hash) {
  uint32_t schedule[16], working[8];
  UNROLLED_FOR (int i = 0; i < 16; i++) {
    const uint8_t *bytes = &hash->block[4 * i];
    schedule[i] = (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
  }
  UNROLLED_FOR (int i = 0; i < 8; i++) working[i] = hash->state[i];

  for (int first = 0;; first += 16) {
    UNROLLED_FOR (int i = 0; i < 16; i++) {
      uint32_t a = working[(16 - i) % 8], b = working[(17 - i) % 8], c = working[(18 - i) % 8];
      uint32_t e = working[(20 - i) % 8], f = working[(21 - i) % 8], g = working[(22 - i) % 8];
      uint32_t *d = &working[(19 - i) % 8], *h = &working[(23 - i) % 8];
      *h += SHA256_ROUND_CONSTANTS[first + i] + schedule[i] + ((e & f) ^ (~e & g));
      *h += rotate_right(e, 6) ^ rotate_right(e, 11) ^ rotate_right(e, 25);
      *d += *h;
      *h += (a & b) ^ (a & c) ^ (b & c);
      *h += rotate_right(a, 2) ^ rotate_right(a, 13) ^ rotate_right(a, 22);
    }
    if (first == 48) break;
    UNROLLED_FOR (int i = 0; i < 16; i++) {
      uint32_t early = schedule[(i + 1) % 16], late = schedule[(i + 14) % 16];
      schedule[i] += schedule[(i + 9) % 16];
      schedule[i] += rotate_right(early, 7) ^ rotate_right(early, 18) ^ early >> 3;
      schedule[i] += rotate_right(late, 17) ^ rotate_right(late, 19) ^ late >> 10;
    }
  }
  UNROLLED_FOR (int i = 0; i < 8; i++) hash->state[i] += working[i];
}

// Begins a hash from the state that it has after some whole blocks.
OUTLINE void sha256_resume(sha256 *hash, const uint32_t state[8], int blocks) {
  UNROLLED_FOR (int i = 0; i < 8; i++) hash->state[i] = state[i];
  hash->length = (uint64_t)blocks * SHA256_BLOCK_BYTES;
}

INLINE void sha256_begin(sha256 *hash) { sha256_resume(hash, SHA256_INITIAL_STATE, 0); }

// It copies 8 bytes at a time while both the input and the block have that many left.
OUTLINE void sha256_absorb(sha256 *hash, const void *start, size_t length) {
  const uint8_t *bytes = start;
  size_t filled = hash->length % SHA256_BLOCK_BYTES;
  hash->length += length;
  for (size_t i = 0; i < length;) {
    if (length - i >= 8 && filled + 8 <= SHA256_BLOCK_BYTES) {
      __builtin_memcpy(&hash->block[filled], &bytes[i], 8);
      filled += 8;
      i += 8;
    } else {
      hash->block[filled++] = bytes[i++];
    }
    if (filled < SHA256_BLOCK_BYTES) continue;
    sha256_compress(hash);
    filled = 0;
  }
}

// Pads the message and writes its digest. The hash must begin again before another use.
OUTLINE void sha256_end(uint8_t digest[SHA256_BYTES], sha256 *hash) {
  static const uint8_t PADDING[SHA256_BLOCK_BYTES] = {0x80};
  uint64_t big_endian_bits = __builtin_bswap64(8 * hash->length);
  size_t zeros = (size_t)(SHA256_BLOCK_BYTES - 9 - hash->length) % SHA256_BLOCK_BYTES;
  sha256_absorb(hash, PADDING, 1 + zeros);
  sha256_absorb(hash, &big_endian_bits, sizeof big_endian_bits);
  for (int i = 0; i < 8; i++) {
    uint32_t big_endian_word = __builtin_bswap32(hash->state[i]);
    __builtin_memcpy(&digest[4 * i], &big_endian_word, 4);
  }
}
