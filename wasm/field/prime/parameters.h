// What a prime field needs of constants.h. scripts/wasm/prime-field.ts derives it. The radix is
// 2^FE_LIMB_BITS, and R is radix^FE_LIMBS.
#pragma once

#include "base/needs.h"
#include "constants.h"

NEEDS(FIELD_IS_CHOSEN); // whether p is chosen at run time
NEEDS(FE_BITS);         // the length of p, or of the longest that may be chosen
NEEDS(FIELD_BYTES);     // the same in bytes, rounded up

NEEDS(FE_BACK_END);        // the file in words/ that says what a limb is
NEEDS(FE_REDUCTION);       // the file in reduce/ that brings a product back to FE_LIMBS limbs
NEEDS(FE_MONTGOMERY);      // whether elements are held times R
NEEDS(FE_LIMBS);           // limbs in an element
NEEDS(FE_LIMB_BITS);       // bits in a limb
NEEDS(TOP_LIMB_BITS);      // how many of FE_BITS lie in the top limb
NEEDS(FE_PRODUCT_BUDGET);  // the greatest product of two operands' magnitudes: 12 or 16
NEEDS(FE_CARRIES_FACTORS); // whether the carry comes before a product, as in words/fused_integer.h
NEEDS(FE_EXPAND_HOT);      // whether fe_mul_hot and fe_sqr_hot are expanded in place
NEEDS(FE_ROWS);            // for products by rows (rows.h), the rows in a pass
NEEDS(PRIME_IS_GENERAL);   // whether p has no special form
NEEDS(FE_ZERO);            // zero, as limbs for fe_load

// In 32 bits, x / TOP_UNIT is (x >> OVERFLOW_DROPPED_BITS)·OVERFLOW_FACTOR / 2^OVERFLOW_SHIFT.
NEEDS(OVERFLOW_DROPPED_BITS);
NEEDS(OVERFLOW_SHIFT);

// The rest depends on p itself. Where p is chosen at run time, these names stand for memory.
#if FIELD_IS_CHOSEN
#include "field/prime/chosen.h"
#else
NEEDS_INITIALIZER(int32_t[], MODULUS_DIGITS); // p as an integer
NEEDS(MODULUS_ROUNDS);                        // the rounds of divsteps that invert modulo p
NEEDS(REDUCER_ZEROS);                         // how many of the lowest limbs of REDUCER are zero
#endif

NEEDS(FIELD_BITS);        // the length of p
NEEDS(MODULUS_INVERSE);   // 1/p modulo 2^30
NEEDS(REDUCER);           // the limbs of the constant that the reduction multiplies by
NEEDS(MONTGOMERY_FACTOR); // -1/p modulo the radix, as a balanced limb

// P is p·2^(FE_BITS - FIELD_BITS), which reaches the top limb however short a chosen p is.
NEEDS(TOP_UNIT);    // what P amounts to in the top limb: 2^TOP_LIMB_BITS, unless p is general
NEEDS(FE_OVERFLOW); // the limbs of TOP_UNIT·radix^(FE_LIMBS - 1) modulo P
NEEDS(OVERFLOW_FACTOR);

// Elements, as limbs for fe_load.
NEEDS(FE_ONE);
NEEDS(FE_R_SQUARED); // the factor that takes a plain value into Montgomery form

#ifdef FIRST_CROWDED // only for reduce/fused_montgomery_rows.h
// The pieces of a product, from FIRST_CROWDED up to but not including CROWDED_END, that may be too
// near 2^53 to take their share of the reduction.
NEEDS(FIRST_CROWDED);
NEEDS(CROWDED_END);
#endif
