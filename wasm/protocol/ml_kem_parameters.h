// What ML-KEM needs of constants.h, besides its lattice. scripts/kinds/kem derives it.
#pragma once

#include "base/needs.h"
#include "constants.h"

// The level's row of FIPS 203, Table 2.
NEEDS(ETA1);   // the width of the noise in a secret vector
NEEDS(U_BITS); // du and dv: the bits that a ciphertext keeps of each coefficient of its two parts
NEEDS(V_BITS);

// The rest is from src/crypto/kem/layout.ts. STATUS_* numbers the outcomes of a call, and
// EXPANDED_* says how much of an expanded key is known.
NEEDS(STATUS_OK);
NEEDS(EXPANDED_ALL);
NEEDS(PUBLIC_KEY_BYTES);
NEEDS(SECRET_KEY_BYTES);
NEEDS(CIPHERTEXT_BYTES);
NEEDS(HYBRID_BYTES); // the most that a hybrid hashes or squeezes
