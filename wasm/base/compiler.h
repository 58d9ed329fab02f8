// What the kernels ask of the compiler.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Expanded at each use, so that constant arguments select and unroll code.
#define INLINE static inline __attribute__((always_inline, unused))

// Compiled once. Engines allocate registers poorly in very large functions, so a field product
// inlined into a point formula runs slower than one that is called.
#define OUTLINE static __attribute__((noinline, unused))

#define EXPORT(name) __attribute__((export_name(#name)))

// A loop with constant bounds that becomes straight-line code.
#define UNROLLED_FOR _Pragma("clang loop unroll(full)") for

// Hides what the optimiser knows about a scalar or vector variable, at no cost at run time.
#define CONCEAL(variable) __asm__("" : "+r"(variable))

// CONCEAL, and the variable is computed before any that is pinned after it. Left alone, the
// compiler delays each value until its use, and the engine then spills all its operands.
#define PIN(variable) __asm__ volatile("" : "+r"(variable))

// Sets a flag which says that a table is built. A call can be interrupted anywhere, so the compiler
// must not move this store ahead of those that fill the table.
INLINE void mark_complete(bool *flag) {
  __asm__ volatile("" : : : "memory");
  *flag = true;
}
