// What scalars need of constants.h. n is the prime order of the generator.
#pragma once

#include "base/needs.h"
#include "constants.h"

NEEDS(ORDER_BITS);                          // the length of n
NEEDS_INITIALIZER(int32_t[], ORDER_DIGITS); // n as an integer
NEEDS(ORDER_INVERSE);                       // 1/n modulo 2^30
NEEDS(ORDER_ROUNDS);                        // the rounds of divsteps that invert modulo n

// 2^(60·INTEGER_DIGITS) modulo n, as an integer.
NEEDS_INITIALIZER(int32_t[], ORDER_RADIX_SQUARED_DIGITS);

// The width of recode.h's windows. A module that only multiplies by fixed_base.h may ask for
// another.
#ifndef WINDOW_BITS
#define WINDOW_BITS 5
#endif
NEEDS(WINDOW_BITS);
