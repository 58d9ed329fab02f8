// What Keccak needs of constants.h. scripts/kinds/kem/keccak.ts derives it.
#pragma once

#include "base/needs.h"
#include "constants.h"

NEEDS(KECCAK_ROUND_CONSTANTS); // what ι adds in each of the 24 rounds
NEEDS(KECCAK_ROTATIONS);       // how far ρ rotates the word at x + 5y
