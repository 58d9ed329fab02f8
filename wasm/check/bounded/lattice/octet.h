// Stands in for lattice/octet.h when the bounds are checked. Each coefficient is the interval of
// all the values that it could have, and each operation refutes a result that might not fit.
//
// check/lattice_corners.c holds the real scaling, reductions and encodings to what these say.
#pragma once

#include "base/compiler.h"
#include "lattice/modulus.h"

__attribute__((import_name("refute"))) void refute(const char *claim, double reached, double limit);

typedef struct {
  int64_t low, high;
} range;

typedef struct {
  range of[8];
} octet;

typedef struct {
  range of[4];
} pair_sums;

#define EACH_COEFFICIENT(i) for (int i = 0; i < 8; i++)
#define EACH_PAIR(i) for (int i = 0; i < 4; i++)

// The largest size that any coefficient, and any sum of products, has reached.
typedef enum { OF_COEFFICIENT, OF_SUM } range_kind;
static int64_t peaks[2];

EXPORT(bounds_peak) double bounds_peak(range_kind kind) { return (double)peaks[kind]; }

INLINE int64_t size_of(range a) { return -a.low > a.high ? -a.low : a.high; }

INLINE range fitting(range a, range_kind kind) {
  int64_t size = size_of(a), limit = kind == OF_SUM ? INT32_MAX : INT16_MAX;
  const char *claim = kind == OF_SUM ? "a sum fits 32 bits" : "a coefficient fits 16 bits";
  if (size > limit) refute(claim, (double)size, (double)limit);
  if (size > peaks[kind]) peaks[kind] = size;
  return a;
}

INLINE octet all_between(int low, int high) {
  octet r;
  EACH_COEFFICIENT(i) r.of[i] = (range){low, high};
  return r;
}

INLINE void demand_bits(octet a, int bits) {
  EACH_COEFFICIENT(i) {
    bool fits = a.of[i].low >= 0 && a.of[i].high < 1 << bits;
    if (!fits) refute("a coefficient fits its encoding", 0, 0);
  }
}

INLINE range plus(range a, range b) { return (range){a.low + b.low, a.high + b.high}; }
INLINE range negated(range a) { return (range){-a.high, -a.low}; }
INLINE range either_sign(int64_t size) { return (range){-size, size}; }

INLINE octet octet_add(octet a, octet b) {
  EACH_COEFFICIENT(i) a.of[i] = fitting(plus(a.of[i], b.of[i]), OF_COEFFICIENT);
  return a;
}

INLINE octet octet_sub(octet a, octet b) {
  EACH_COEFFICIENT(i) b.of[i] = negated(b.of[i]);
  return octet_add(a, b);
}

// With z' for the quotient, a·z - round(a·z'/2^15)·q is within q/2 of a·(z·2^15 - z'·q)/2^15. This
// takes z' as it finds it, so a wrong entry in a table would break the bound.
INLINE octet octet_scale(octet a, factor z) {
  EACH_COEFFICIENT(i) {
    int64_t error = ((__i16x8)z.value)[i] * 32768 - ((__i16x8)z.quotient)[i] * Q;
    int64_t size = (size_of(a.of[i]) * (error < 0 ? -error : error) + Q * 16384) >> 15;
    a.of[i] = fitting(either_sign(size), OF_COEFFICIENT);
  }
  return a;
}

INLINE octet octet_reduce(octet a) { return octet_scale(a, FACTOR_OF(1)); }

INLINE void octet_zip(octet *a, octet *b) {
  octet in[2] = {*a, *b}, *out[2] = {a, b};
  for (int pair = 0; pair < 8; pair++)
    for (int i = 0; i < 2; i++)
      out[pair / 4]->of[pair % 4 * 2 + i] = in[pair % 2].of[pair / 2 * 2 + i];
}

// Three zips restore the order.
INLINE void octet_unzip(octet *a, octet *b) {
  octet_zip(a, b);
  octet_zip(a, b);
}

INLINE octet octet_swap_in_pairs(octet a) {
  octet r;
  EACH_COEFFICIENT(i) r.of[i] = a.of[i ^ 1];
  return r;
}

INLINE octet octet_merge_alternating(octet a, octet b) {
  EACH_PAIR(i) a.of[2 * i + 1] = i % 2 ? negated(b.of[2 * i + 1]) : b.of[2 * i + 1];
  return a;
}

INLINE pair_sums sums_of_products(octet a, octet b) {
  pair_sums r = {0};
  EACH_COEFFICIENT(i) {
    range product = either_sign(size_of(a.of[i]) * size_of(b.of[i]));
    r.of[i / 2] = fitting(plus(r.of[i / 2], product), OF_SUM);
  }
  return r;
}

INLINE pair_sums sums_add(pair_sums a, pair_sums b) {
  EACH_PAIR(i) a.of[i] = fitting(plus(a.of[i], b.of[i]), OF_SUM);
  return a;
}

INLINE octet octet_from_sums(pair_sums first, pair_sums second) {
  octet r;
  EACH_COEFFICIENT(i) {
    range cleared = plus((i % 2 ? second : first).of[i / 2], either_sign(32768 * Q));
    r.of[i] = fitting(either_sign(size_of(fitting(cleared, OF_SUM)) >> 16), OF_COEFFICIENT);
  }
  return r;
}

// These take any coefficients.
#define octet_canonical(a) ((void)(a), all_between(0, Q - 1))
#define octet_compress(a, bits) ((void)(a), all_between(0, (1 << (bits)) - 1))

INLINE octet octet_decompress(octet a, int bits) {
  demand_bits(a, bits);
  return all_between(0, Q - 1);
}

INLINE octet octet_binomial(octet bits, int eta) {
  demand_bits(bits, 2 * eta);
  return all_between(-eta, eta);
}

// Bytes could be anything, so none are read or written, and a key passes its check whatever it
// holds.
#define octet_pack(out, a, bits) ((void)(out), demand_bits(a, bits))
#define octet_unpack(in, bits) ((void)(in), all_between(0, (1 << (bits)) - 1))
#define octet_below_q(a) ((void)(a), 0xffu)
