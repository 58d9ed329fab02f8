// The number-theoretic transform and its inverse (FIPS 203, Algorithms 9 and 10), in place and in
// the standard's order. A layer is named by the distance between the coefficients that it joins.
//
// Each makes two passes over memory. One does layers 128, 64 and 32 on eight octets that lie four
// apart; the other does layers 16, 8, 4 and 2 on four neighbouring octets.
#pragma once

#include "lattice/poly.h"

// (a, b) = (a + z·b, a - z·b)
INLINE void butterfly(octet *a, octet *b, factor z) {
  octet product = octet_scale(*b, z);
  *b = octet_sub(*a, product);
  *a = octet_add(*a, product);
}

// (a, b) = (a + b, z·(b - a))
INLINE void inverse_butterfly(octet *a, octet *b, factor z) {
  octet difference = octet_sub(*b, *a);
  *a = octet_add(*a, *b);
  *b = octet_scale(difference, z);
}

// One layer on `count` octets, in blocks of 2·span. The blocks take zetas k, k + 1, ...
INLINE void layer(octet *x, int count, int span, int k) {
  UNROLLED_FOR (int block = 0; block < count; block += 2 * span) {
    factor z = one_zeta(k++);
    UNROLLED_FOR (int i = block; i < block + span; i++) butterfly(&x[i], &x[i + span], z);
  }
}

// The same for the inverse, whose blocks take zetas k, k - 1, ...
INLINE void inverse_layer(octet *x, int count, int span, int k) {
  UNROLLED_FOR (int block = 0; block < count; block += 2 * span) {
    factor z = one_zeta(k--);
    UNROLLED_FOR (int i = block; i < block + span; i++) inverse_butterfly(&x[i], &x[i + span], z);
  }
}

// Layers 4 and 2 join coefficients of one octet, so two octets are zipped until partners face each
// other. A third zip restores the order. These are octets 2n and 2n + 1 of the polynomial.
INLINE void inner_layers(octet *a, octet *b, int n) {
  octet_zip(a, b);
  butterfly(a, b, two_zetas(32 + 2 * n));
  octet_zip(a, b);
  butterfly(a, b, four_zetas(64 + 4 * n));
  octet_zip(a, b);
}

INLINE void inverse_inner_layers(octet *a, octet *b, int n) {
  factor of_layer_2 = four_zetas(124 - 4 * n), of_layer_4 = two_zetas(62 - 2 * n);
  octet_unzip(a, b);
  inverse_butterfly(a, b, FACTOR_REORDERED(of_layer_2, 3, 2, 1, 0));
  octet_unzip(a, b);
  inverse_butterfly(a, b, FACTOR_REORDERED(of_layer_4, 3, 2, 1, 0));
  octet_unzip(a, b);
}

// Takes coefficients below q in size. Each layer adds less than q, so nothing needs reducing.
OUTLINE void poly_ntt(poly *r) {
  for (int first = 0; first < 4; first++) {
    octet x[8];
    UNROLLED_FOR (int i = 0; i < 8; i++) x[i] = r->octets[first + 4 * i];
    layer(x, 8, 4, 1);
    layer(x, 8, 2, 2);
    layer(x, 8, 1, 4);
    UNROLLED_FOR (int i = 0; i < 8; i++) r->octets[first + 4 * i] = x[i];
  }
  for (int group = 0; group < 8; group++) {
    octet x[4];
    UNROLLED_FOR (int i = 0; i < 4; i++) x[i] = r->octets[4 * group + i];
    layer(x, 4, 2, 8 + group);
    layer(x, 4, 1, 16 + 2 * group);
    inner_layers(&x[0], &x[1], 2 * group);
    inner_layers(&x[2], &x[3], 2 * group + 1);
    UNROLLED_FOR (int i = 0; i < 4; i++) r->octets[4 * group + i] = x[i];
  }
}

// 128 times the inverse transform: product.h divides by 128 beforehand, where that is free.
//
// Takes coefficients below q in size, and gives them below 4q. Sums double at each layer and
// products are below q, so the octets that have been sums three times running are reduced.
OUTLINE void poly_inverse_ntt(poly *r) {
  for (int group = 0; group < 8; group++) {
    octet x[4];
    UNROLLED_FOR (int i = 0; i < 4; i++) x[i] = r->octets[4 * group + i];
    inverse_inner_layers(&x[0], &x[1], 2 * group);
    inverse_inner_layers(&x[2], &x[3], 2 * group + 1);
    inverse_layer(x, 4, 1, 31 - 2 * group);
    x[0] = octet_reduce(x[0]);
    x[2] = octet_reduce(x[2]);
    inverse_layer(x, 4, 2, 15 - group);
    UNROLLED_FOR (int i = 0; i < 4; i++) r->octets[4 * group + i] = x[i];
  }
  for (int first = 0; first < 4; first++) {
    octet x[8];
    UNROLLED_FOR (int i = 0; i < 8; i++) x[i] = r->octets[first + 4 * i];
    inverse_layer(x, 8, 1, 7);
    inverse_layer(x, 8, 2, 3);
    x[0] = octet_reduce(x[0]);
    x[4] = octet_reduce(x[4]);
    inverse_layer(x, 8, 4, 1);
    UNROLLED_FOR (int i = 0; i < 8; i++) r->octets[first + 4 * i] = x[i];
  }
}
