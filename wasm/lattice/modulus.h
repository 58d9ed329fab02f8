// The modulus of ML-KEM, and the public constants that coefficients are multiplied by.
#pragma once

#include <wasm_simd128.h>

#include "base/compiler.h"
#include "lattice/parameters.h"

#define Q 3329
#define Q_INVERSE (-3327) // modulo 2^16
_Static_assert((uint16_t)(Q * Q_INVERSE) == 1, "Q_INVERSE is the inverse of Q");

// round(z·2^15 / q), for a constant z in [0, q).
#define QUOTIENT_OF(z) ((((z) << 15) + Q / 2) / Q)

// A multiplier for each of eight coefficients, with its QUOTIENT_OF.
typedef struct {
  v128_t value, quotient;
} factor;

// For a constant z in [0, q).
#define FACTOR_OF(z) ((factor){wasm_i16x8_splat(z), wasm_i16x8_splat(QUOTIENT_OF(z))})

// The four pairs get zetas k, k, k, k.
INLINE factor one_zeta(int k) {
  return (factor){wasm_v128_load32_splat(&ZETAS[2 * k]),
                  wasm_v128_load32_splat(&ZETA_QUOTIENTS[2 * k])};
}

// The four pairs get zetas k, k + 1, k, k + 1.
INLINE factor two_zetas(int k) {
  return (factor){wasm_v128_load64_splat(&ZETAS[2 * k]),
                  wasm_v128_load64_splat(&ZETA_QUOTIENTS[2 * k])};
}

// The four pairs get zetas k, k + 1, k + 2, k + 3.
INLINE factor four_zetas(int k) {
  return (factor){wasm_v128_load(&ZETAS[2 * k]), wasm_v128_load(&ZETA_QUOTIENTS[2 * k])};
}

// Pair i of the result is the i-th of the listed pairs of z.
#define FACTOR_REORDERED(z, ...)                                                                   \
  ((factor){__builtin_shufflevector((z).value, (z).value, __VA_ARGS__),                            \
            __builtin_shufflevector((z).quotient, (z).quotient, __VA_ARGS__)})
