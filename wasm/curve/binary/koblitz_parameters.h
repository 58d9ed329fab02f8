// What tau_adic.h, which explains the terms, needs of constants.h besides the lattice of δ and τδ.
// scripts/kinds/exchange/koblitz.ts derives it.
#pragma once

#include "base/needs.h"
#include "constants.h"

NEEDS(TAU_WIDTH);           // w
NEEDS(TAU_WINDOWS);         // how many coefficients a scalar has
NEEDS(TAU_TRACE);           // μ
NEEDS(TAU_RESIDUE);         // the integer that τ is modulo τ^w
NEEDS(TAU_CONJUGATE_POWER); // (μ - τ)^(w-1), which is 2^(w-1) / τ^(w-1), as (r, s) for r + sτ

NEEDS_INITIALIZER(int8_t[][2], TAU_ALPHAS);     // α(1), α(3) and so on, likewise
NEEDS_INITIALIZER(int8_t[][5], TAU_TABLE_PLAN); // how each of those follows from an earlier one
