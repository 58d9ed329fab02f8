// What a binary field needs of constants.h. scripts/wasm/binary-field.ts derives it.
#pragma once

#include "base/needs.h"
#include "constants.h"

NEEDS(FIELD_IS_CHOSEN); // whether the field polynomial is chosen at run time
NEEDS(FE_BITS);         // m, or the greatest that may be chosen
NEEDS(FIELD_BYTES);     // the same in bytes, rounded up
NEEDS(FE_WORDS);        // the vectors in an element, with three bits to spare
NEEDS(FE_TABLES);       // the bytes in the product of an element and a nibble

// Elements, as limbs for fe_load.
NEEDS(FE_ZERO);
NEEDS(FE_ONE);

// The rest depends on the polynomial. Where that is chosen at run time, these names stand for
// memory.
#if FIELD_IS_CHOSEN
#include "field/binary/chosen.h"
#else
NEEDS(FIELD_TERMS);      // the exponents of the field polynomial below m, highest first
NEEDS(FIELD_TERM_COUNT); // how many those are
#endif

NEEDS(FIELD_BITS);    // m
NEEDS(FE_LOW_TERMS);  // the element that is the field polynomial without t^m
NEEDS(FE_TRACE_BITS); // the element whose bit i is the trace of t^i
