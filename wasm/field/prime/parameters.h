// What a prime field needs of constants.h. scripts/wasm/prime-field.ts derives it. The radix is
// 2^FE_LIMB_BITS, and R is radix^FE_LIMBS.
#pragma once

#include "base/needs.h"
#include "constants.h"

NEEDS(FIELD_BITS);                            // the length of p
NEEDS(FIELD_BYTES);                           // the same in bytes, rounded up
NEEDS_INITIALIZER(int32_t[], MODULUS_DIGITS); // p as an integer
NEEDS(MODULUS_INVERSE);                       // 1/p modulo 2^30
NEEDS(MODULUS_ROUNDS);                        // the rounds of divsteps that invert modulo p

NEEDS(FE_BACK_END);        // the file in words/ that says what a limb is
NEEDS(FE_REDUCTION);       // the file in reduce/ that brings a product back to FE_LIMBS limbs
NEEDS(FE_MONTGOMERY);      // whether elements are held times R
NEEDS(FE_LIMBS);           // limbs in an element
NEEDS(FE_LIMB_BITS);       // bits in a limb
NEEDS(TOP_LIMB_BITS);      // the bits of p that lie in the top limb
NEEDS(FE_PRODUCT_BUDGET);  // the greatest product of two operands' magnitudes: 12 or 16
NEEDS(FE_CARRIES_FACTORS); // whether the carry comes before a product, as in words/fused_integer.h
NEEDS(FE_EXPAND_HOT);      // whether fe_mul_hot and fe_sqr_hot are expanded in place

NEEDS(REDUCER);           // the limbs of the constant that the reduction multiplies by
NEEDS(REDUCER_ZEROS);     // how many of the lowest are zero
NEEDS(FE_ROWS);           // for products by rows (rows.h), the rows in a pass
NEEDS(MONTGOMERY_FACTOR); // -1/p modulo the radix, as a balanced limb
NEEDS(PRIME_IS_GENERAL);  // whether p has no special form

NEEDS(TOP_UNIT);    // what p amounts to in the top limb: 2^TOP_LIMB_BITS, unless p is general
NEEDS(FE_OVERFLOW); // the limbs of TOP_UNIT·radix^(FE_LIMBS - 1) modulo p
// In 32 bits, x / TOP_UNIT is (x >> OVERFLOW_DROPPED_BITS)·OVERFLOW_FACTOR / 2^OVERFLOW_SHIFT.
NEEDS(OVERFLOW_DROPPED_BITS);
NEEDS(OVERFLOW_FACTOR);
NEEDS(OVERFLOW_SHIFT);

// Elements, as limbs for fe_load.
NEEDS(FE_ZERO);
NEEDS(FE_ONE);
NEEDS(FE_R_SQUARED); // the factor that takes a plain value into Montgomery form
