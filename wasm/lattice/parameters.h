// What the lattice arithmetic needs of constants.h. scripts/kinds/kem derives it.
#pragma once

#include "base/needs.h"
#include "constants.h"

NEEDS(RANK); // k: the polynomials in a vector

// Each of the 128 entries is written twice, once for each coefficient of a pair.
NEEDS(ZETAS);          // 17^BitRev7(k) mod q, between -q/2 and q/2 (FIPS 203, appendix A)
NEEDS(ZETA_QUOTIENTS); // round(zeta·2^15 / q)
