// What a binary field needs of constants.h. scripts/wasm/binary-field.ts derives it.
#pragma once

#include "base/needs.h"
#include "constants.h"

NEEDS(FIELD_BITS);       // m
NEEDS(FIELD_BYTES);      // the same in bytes, rounded up
NEEDS(FIELD_TERMS);      // the exponents of the field polynomial below m, highest first
NEEDS(FIELD_TERM_COUNT); // how many those are
NEEDS(FE_WORDS);         // the vectors in an element, with three bits to spare
NEEDS(FE_TABLES);        // the bytes in the product of an element and a nibble

// Elements, as limbs for fe_load.
NEEDS(FE_ZERO);
NEEDS(FE_ONE);
NEEDS(FE_LOW_TERMS);  // the field polynomial without t^m
NEEDS(FE_TRACE_BITS); // bit i is the trace of t^i
