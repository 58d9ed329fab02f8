// Gallant, Lambert and Vanstone's split. Where a cheap map φ multiplies points by λ, k·P is
// k1·P + k2·φ(P) for any k1 + k2·λ = k modulo n, and both can be half as long as k. On secp256k1, φ
// is (x, y) -> (βx, y). On a Koblitz curve it is the Frobenius map.
#pragma once

#include "integer/product.h"
#include "scalar/glv_parameters.h"

// (a1, b1) and (a2, b2) are a short basis of the pairs with a + b·λ = 0 modulo n.
static const integer GLV_BASIS[2][2] = GLV_BASIS_DIGITS;
// (k, 0) in that basis is k·(g1, g2) / 2^(30·INTEGER_DIGITS).
static const integer GLV_ROUNDING[2] = GLV_ROUNDING_DIGITS;
// The parities of the coordinates that leave k1 and k2 both odd when k is odd.
static const int32_t GLV_PARITY[2] = GLV_PARITIES;

// Odd halves of an odd k that is at most two bits longer than n. It takes from (k, 0) a lattice
// point whose coordinates are each within 1 + 2^-6 of its own, which bounds the halves.
OUTLINE void glv_split(integer halves[2], const integer *k) {
  halves[0] = *k;
  halves[1] = (integer){{0}};
  for (int vector = 0; vector < 2; vector++) {
    integer coordinate, step, unused;
    integer_multiply(&coordinate, &unused, k, &GLV_ROUNDING[vector]);
    integer_add_small(&coordinate, (coordinate.digit[0] ^ GLV_PARITY[vector]) & 1);
    for (int half = 0; half < 2; half++) {
      integer_multiply(&unused, &step, &coordinate, &GLV_BASIS[vector][half]);
      integer_add_multiple(&halves[half], -1, &step);
    }
  }
}
