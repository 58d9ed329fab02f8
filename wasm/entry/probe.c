// The least module that needs SIMD: whether it compiles tells whether the others will.
#include <wasm_simd128.h>

#include "base/compiler.h"

EXPORT(twice) v128_t twice(v128_t a) { return wasm_i32x4_add(a, a); }
