// What SIDH needs of constants.h, besides its field. scripts/kinds/sidh derives it.
#pragma once

#include "base/needs.h"
#include "constants.h"

// STATUS_* numbers the outcomes of a step, as src/study/sidh/layout.ts lists them.
NEEDS(STATUS_OK);

NEEDS(PUBLIC_KEY_BYTES);
NEEDS(SECRET_BYTES); // of the longer of the two parties' secret keys
NEEDS(WALK_DEPTH);   // the most points that either party's walk keeps at once

NEEDS(ALICE_STEPS);       // the isogenies in her walk
NEEDS(ALICE_SPLITS);      // her strategy, as walk.h reads it
NEEDS(ALICE_SECRET_BITS); // the length of her secret key
NEEDS(ALICE_BASIS);       // her basis on the starting curve, encoded as a public key
NEEDS(BOB_STEPS);         // and the same for him
NEEDS(BOB_SPLITS);
NEEDS(BOB_SECRET_BITS);
NEEDS(BOB_BASIS);

// Elements, as limbs for fp2_load.
NEEDS(FE_TWO);
NEEDS(FE_SIXTEEN);
NEEDS(FE_HALF);
NEEDS(FE_QUARTER);
