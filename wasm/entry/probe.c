// The least module that needs SIMD: whether it compiles tells whether the others will.
#include <wasm_simd128.h>

#include "base/compiler.h"

EXPORT(twice) v128_t twice(v128_t a) { return wasm_i32x4_add(a, a); }

// Chrome before 115 refuses to compile more than 4 kB synchronously on the main thread.
EXPORT(ballast) const uint8_t *ballast(void) {
  static const uint8_t bytes[4096] = {1};
  return bytes;
}
