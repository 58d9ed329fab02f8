// What SHA-256 needs of constants.h. scripts/wasm/sha256.ts derives it.
#pragma once

#include "base/needs.h"
#include "constants.h"

NEEDS(SHA256_INITIAL_STATE);   // 8 words
NEEDS(SHA256_ROUND_CONSTANTS); // 64 words
