// In a relaxed build over a prime field: whether this engine computes as that build assumes.
#pragma once

#include "field/prime.h"

#ifdef __wasm_relaxed_simd__
EXPORT(relaxed_is_sound) bool relaxed_is_sound(void) { return fe_fuses(); }
#endif
