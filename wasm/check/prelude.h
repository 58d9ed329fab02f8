// Comes before an entry file that is to run on bounds instead of numbers. The entry and every
// formula are compiled as they stand; only the back end (field/prime/words.h) is exchanged.
// scripts/evidence/bounds.ts builds and drives the result.
#pragma once

#include "base/compiler.h"

// Unrolling would only slow the compiler down, and an interval fits no register.
#undef CONCEAL
#undef INLINE
#undef UNROLLED_FOR
#define CONCEAL(variable) ((void)0)
#define INLINE static __attribute__((unused))
#define UNROLLED_FOR for

#define SMALL static inline __attribute__((always_inline, unused))
