// Comes before an entry file that is compiled for a check: over bounds, or with the sanitizers.
#pragma once

#include "base/compiler.h"

// These hints change no result. They would slow the compiler down, and no interval fits a register.
#undef CONCEAL
#undef INLINE
#undef PIN
#undef UNROLLED_FOR
#define CONCEAL(variable) ((void)0)
#define INLINE static __attribute__((unused))
#define PIN(variable) ((void)0)
#define UNROLLED_FOR for
