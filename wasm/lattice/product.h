// Inner products of vectors of RANK transformed polynomials (FIPS 203, Algorithms 11 and 12).
//
// A transformed polynomial is 128 pairs, and pairs multiply as
//   (a0, a1)·(b0, b1) = (a0·b0 + a1·γ·b1, a0·b1 + a1·b0),
// where γ is zeta 64 + i for pair 2i, and its negative for pair 2i + 1. Both halves are dot
// products of a, with (b0, γ·b1) and with (b1, b0). One vector b meets every row of a matrix, so
// these two forms of it are worked out once.
#pragma once

#include "lattice/poly.h"

typedef struct {
  struct {
    octet twisted, swapped; // (b0, γ·b1) and (b1, b0)
  } octets[OCTETS];
} multiplicand;

// Montgomery's reduction divides each product by 2^16, so a multiplicand is scaled by 2^16 first.
// If the product goes on to poly_inverse_ntt, it is divided by 128 too.
#define FOR_PLAIN_PRODUCT FACTOR_OF((1 << 16) % Q)
#define FOR_INVERSE_NTT FACTOR_OF((1 << 16) / 128)

// b is a transformed polynomial, with any coefficients.
OUTLINE void multiplicand_from(multiplicand *r, const poly *b, factor scale) {
  for (int i = 0; i < OCTETS; i++) {
    factor zetas = two_zetas(64 + 2 * i);
    octet scaled = octet_scale(b->octets[i], scale);
    octet by_zeta = octet_scale(scaled, FACTOR_REORDERED(zetas, 0, 0, 1, 1));
    r->octets[i].twisted = octet_merge_alternating(scaled, by_zeta);
    r->octets[i].swapped = octet_swap_in_pairs(scaled);
  }
}

// r = the sum of a[j·stride]·b[j], below q in size. The coefficients of a must be in [0, 4096).
// A stride of 1 takes a row of a matrix, and one of RANK takes a column.
OUTLINE void poly_inner_product(poly *r, const poly *a, int stride, const multiplicand b[RANK]) {
  for (int i = 0; i < OCTETS; i++) {
    pair_sums first, second;
    UNROLLED_FOR (int j = 0; j < RANK; j++) {
      octet pairs = a[j * stride].octets[i];
      pair_sums twisted = sums_of_products(pairs, b[j].octets[i].twisted);
      pair_sums swapped = sums_of_products(pairs, b[j].octets[i].swapped);
      first = j == 0 ? twisted : sums_add(first, twisted);
      second = j == 0 ? swapped : sums_add(second, swapped);
    }
    r->octets[i] = octet_from_sums(first, second);
  }
}
