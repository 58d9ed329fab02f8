// What signatures need of constants.h. scripts/kinds/sign/modules.ts derives it.
#pragma once

#include "base/needs.h"
#include "constants.h"

NEEDS(CHUNK_BYTES);  // a message of any length is absorbed in chunks of at most this many bytes
NEEDS(CLAIM_BYTES);  // the length of a Schnorr signature with its key and challenge
NEEDS(SUM_CAPACITY); // the most signatures that are verified by one sum

// The states of SHA-256 after the first block of BIP-340's tagged hashes, of 8 words each.
NEEDS(TAG_STATE_AUX);
NEEDS(TAG_STATE_NONCE);
NEEDS(TAG_STATE_CHALLENGE);
