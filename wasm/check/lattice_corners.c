// The real operations of lattice/octet.h on every 16-bit input, against their definitions in plain
// integers and against the bounds that check/bounded/lattice/octet.h gives them.
#include "lattice/octet.h"
#include "protocol/ml_kem_parameters.h"

__attribute__((import_name("refute"))) void refute(const char *claim, double reached, double limit);

static int tried;

static void demand(bool holds, const char *claim) {
  tried++;
  if (!holds) refute(claim, 0, 0);
}

static int64_t residue(int64_t a) { return (a % Q + Q) % Q; }
static int64_t size_of(int64_t a) { return a < 0 ? -a : a; }
static int at(octet a, int i) { return ((__i16x8)a)[i]; }

// first, first + 1, ... first + 7, modulo 2^bits.
static octet counting_from(int first, int bits) {
  octet values =
      octet_add(wasm_i16x8_splat((int16_t)first), wasm_i16x8_const(0, 1, 2, 3, 4, 5, 6, 7));
  return values & wasm_i16x8_splat((int16_t)((1 << bits) - 1));
}

static void check_product(octet a, factor z, octet product) {
  for (int i = 0; i < 8; i++) {
    int64_t error = size_of(at(z.value, i) * 32768 - at(z.quotient, i) * Q);
    demand(residue(at(product, i) - at(a, i) * at(z.value, i)) == 0, "scaling multiplies");
    demand(size_of(at(product, i)) <= (size_of(at(a, i)) * error + Q * 16384) >> 15,
           "scaling keeps its bound");
  }
}

static void check_scaling(octet a) {
  for (int k = 0; k < 128; k++) check_product(a, one_zeta(k), octet_scale(a, one_zeta(k)));
  check_product(a, FACTOR_OF(1), octet_reduce(a));
  for (int i = 0; i < 8; i++)
    demand(at(octet_canonical(a), i) == residue(at(a, i)), "the canonical form is the residue");
}

// The low halves of the sums take every value, under high halves up to the largest that fits.
static void check_sums(int low) {
  __i32x4 sums = {low, low - 31000 * 65536, low + 31000 * 65536, low + 65536};
  octet reduced = octet_from_sums((v128_t)sums, (v128_t)-sums);
  for (int i = 0; i < 8; i++) {
    int64_t sum = i % 2 ? -sums[i / 2] : sums[i / 2];
    demand(residue(at(reduced, i) * 65536ll - sum) == 0, "a sum is divided by 2^16");
    demand(size_of(at(reduced, i)) <= (size_of(sum) + 32768 * Q) >> 16, "a sum keeps its bound");
  }
}

INLINE void check_compression(int first, int bits) {
  octet a = counting_from(first, 16), small = counting_from(first, bits);
  for (int i = 0; i < 8; i++) {
    int64_t compressed = ((residue(at(a, i)) << (bits + 1)) + Q) / (2 * Q) % (1 << bits);
    int decompressed = (at(small, i) * Q + (1 << (bits - 1))) >> bits;
    demand(at(octet_compress(a, bits), i) == compressed, "compression rounds to the nearest");
    demand(at(octet_decompress(small, bits), i) == decompressed && decompressed < Q,
           "decompression rounds to the nearest");
  }
}

INLINE void check_binomial(int first, int eta) {
  octet bits = counting_from(first, 2 * eta);
  for (int i = 0; i < 8; i++) {
    int low = __builtin_popcount(at(bits, i) % (1 << eta)),
        high = __builtin_popcount(at(bits, i) >> eta);
    demand(at(octet_binomial(bits, eta), i) == low - high, "noise counts bits");
  }
}

// Multiplying by an odd number mixes the neighbours, and still gives every value.
INLINE void check_packing(int first, int bits) {
  octet mask = wasm_i16x8_splat((int16_t)((1 << bits) - 1));
  octet a = wasm_i16x8_mul(counting_from(first + (first >> 12), 16), wasm_i16x8_splat(2731)) & mask;
  uint8_t bytes[12];
  octet_pack(bytes, a, bits);
  for (int bit = 0; bit < 8 * bits; bit++)
    demand((bytes[bit / 8] >> bit % 8 & 1) == (at(a, bit / bits) >> bit % bits & 1),
           "packing puts low bits first");
  demand(!wasm_v128_any_true(octet_unpack(bytes, bits) ^ a), "unpacking undoes packing");
}

// Returns the number of results that it compared.
EXPORT(check) int check(void) {
  for (int low = 0; low < 65536; low++) check_sums(low);
  for (int first = 0; first < 65536; first += 8) {
    check_scaling(counting_from(first, 16));
    check_compression(first, 1);
    check_compression(first, U_BITS);
    check_compression(first, V_BITS);
    check_binomial(first, ETA1);
    check_packing(first, 1);
    check_packing(first, 2 * ETA1);
    check_packing(first, U_BITS);
    check_packing(first, V_BITS);
    check_packing(first, 12);
  }
  return tried;
}
