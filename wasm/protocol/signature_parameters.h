// What signatures need of constants.h. It comes from src/crypto/sign/layout.ts.
#pragma once

#include "base/needs.h"
#include "constants.h"

NEEDS(CHUNK_BYTES);    // a message of any length is absorbed in chunks of at most this many bytes
NEEDS(CLAIM_BYTES);    // the length of a Schnorr signature with its key, challenge and verdict
NEEDS(GROUP_CAPACITY); // the most signatures that are verified together
NEEDS(SMALLEST_GROUP); // the fewest for which that pays
