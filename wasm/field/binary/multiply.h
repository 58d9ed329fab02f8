// Products in the field. WebAssembly has no carry-less multiplication, so a·b is a comb over the
// nibbles of b, with the sixteen multiples n·a in tables. Table j holds byte j of every multiple
// and fits a register, where one lookup serves sixteen nibbles and no address depends on them.
#pragma once

#include "base/hooks.h"
#include "field/binary/words.h"

#if FIELD_IS_CHOSEN
#include "field/binary/reduce/barrett.h"
#else
#include "field/binary/reduce/fold.h"
#endif

#define NIBBLE_WORDS ((FE_BITS + 63) / 64)

// The nibbles of a, one to a byte, lowest first.
INLINE void split_nibbles(word nibbles[NIBBLE_WORDS], const fe *a) {
  word low_four = wasm_i8x16_const_splat(15);
  UNROLLED_FOR (int i = 0; i < NIBBLE_WORDS; i++) {
    word bytes = a->word[i / 2];
    nibbles[i] = word_interleave(bytes & low_four, wasm_u16x8_shr(bytes, 4) & low_four, 1, i % 2);
  }
}

// One of the four rounds of fe_prepare. Before it, the `size` words of `entries` hold the first
// `size` entries of sixteen tables, and those of rows[k] hold each byte of a·t^k `size` times.
// Entry size + n is entry n plus the byte of a·t^round, and interleaving doubles the size.
INLINE void double_tables(word entries[16], word rows[4][16], int round) {
  const int size = 1 << round;
  UNROLLED_FOR (int i = 15; i >= 0; i--) {
    if (i >= 2 * size) continue;
    word lower = entries[i / 2];
    entries[i] = word_interleave(lower, lower ^ rows[round][i / 2], size, i % 2);
    UNROLLED_FOR (int k = 0; k < 4; k++) {
      if (k > round) rows[k][i] = word_interleave(rows[k][i / 2], rows[k][i / 2], size, i % 2);
    }
  }
}

OUTLINE void fe_prepare(fe_factor *r, const fe *a) {
  word words[FE_WORDS];
  EACH_WORD (i) words[i] = a->word[i];
  EACH_WORD (i) {
    word entries[16] = {word_zero()}, rows[4][16];
    UNROLLED_FOR (int k = 0; k < 4; k++) rows[k][0] = bits_at(words, FE_BITS, 128 * i - k);
    UNROLLED_FOR (int round = 0; round < 4; round++) double_tables(entries, rows, round);
    UNROLLED_FOR (int j = 0; j < 16; j++) {
      if (16 * i + j < FE_TABLES) wasm_v128_store(&r->tables[16 * (16 * i + j)], entries[j]);
    }
  }
}

// The even or the odd bytes of a, then those of b.
INLINE word alternate_bytes(word a, word b, bool odd) {
  word low_eight = wasm_i16x8_const_splat(255);
  return odd ? wasm_u8x16_narrow_i16x8(wasm_u16x8_shr(a, 8), wasm_u16x8_shr(b, 8))
             : wasm_u8x16_narrow_i16x8(a & low_eight, b & low_eight);
}

// The product is gathered with a byte for each nibble, so that neighbours overlap by four bits:
// byte i of sums[k] has weight t^(64k + 4i). Tables eight apart are a whole word apart there, and
// Horner's rule in t^8, a move by two bytes, covers the eight offsets within a word.
OUTLINE void multiply_by_tables(fe *r, const uint8_t tables[16 * FE_TABLES], const fe *b) {
  word nibbles[NIBBLE_WORDS], sums[2 * PRODUCT_WORDS];
  split_nibbles(nibbles, b);
  UNROLLED_FOR (int k = 0; k < 2 * PRODUCT_WORDS; k++) sums[k] = word_zero();
  for (int offset = 7; offset >= 0; offset--) { // unrolled, this runs slower
    UNROLLED_FOR (int k = (PRODUCT_BITS - 1) / 64; k >= 0; k--) {
      word below = k > 0 ? sums[k - 1] : word_zero();
      sums[k] = wasm_i16x8_shuffle(below, sums[k], 7, 8, 9, 10, 11, 12, 13, 14);
    }
    UNROLLED_FOR (int k = 0; 8 * k < FE_TABLES; k++) {
      if (8 * k + offset >= FE_TABLES) continue;
      word table = wasm_v128_load(tables + 16 * offset + 128 * k);
      UNROLLED_FOR (int i = 0; i < NIBBLE_WORDS; i++) sums[k + i] ^= word_lookup(table, nibbles[i]);
    }
  }
  word product[PRODUCT_WORDS], odd[PRODUCT_WORDS];
  UNROLLED_FOR (int i = 0; i < PRODUCT_WORDS; i++) {
    odd[i] = alternate_bytes(sums[2 * i], sums[2 * i + 1], true);
    product[i] = alternate_bytes(sums[2 * i], sums[2 * i + 1], false);
    product[i] ^= bits_at(odd, 128 * (i + 1), 128 * i - 4);
  }
  reduce(r, product);
}

INLINE void fe_mul_prepared(fe *r, const fe_factor *a, const fe *b) {
  HOOK(OP_MUL);
  multiply_by_tables(r, a->tables, b);
}

OUTLINE void fe_mul(fe *r, const fe *a, const fe *b) {
  fe_factor factor;
  fe_prepare(&factor, a);
  fe_mul_prepared(r, &factor, b);
}

INLINE void fe_mul_constant(fe *r, const fe *a, const uint8_t tables[16 * FE_TABLES]) {
  HOOK(OP_MUL_CONSTANT);
  multiply_by_tables(r, tables, a);
}

// A square has the bits of its root with zeros between them.
INLINE void fe_sqr_hot(fe *r, const fe *a) {
  HOOK(OP_SQR);
  word spread = wasm_u8x16_const(0x00, 0x01, 0x04, 0x05, 0x10, 0x11, 0x14, 0x15, //
                                 0x40, 0x41, 0x44, 0x45, 0x50, 0x51, 0x54, 0x55);
  word product[NIBBLE_WORDS];
  split_nibbles(product, a);
  UNROLLED_FOR (int i = 0; i < NIBBLE_WORDS; i++) product[i] = word_lookup(spread, product[i]);
  reduce(r, product);
}

OUTLINE void fe_sqr_times(fe *r, const fe *a, int times) {
  fe power;
  EACH_WORD (i) power.word[i] = a->word[i];
  for (; times > 0; times--) fe_sqr_hot(&power, &power);
  EACH_WORD (i) r->word[i] = power.word[i];
}

INLINE void fe_sqr(fe *r, const fe *a) { fe_sqr_times(r, a, 1); }
