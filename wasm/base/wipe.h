// Erasing secrets from linear memory.
#pragma once

#include "base/compiler.h"

INLINE void wipe(void *start, size_t bytes) {
  __builtin_memset(start, 0, bytes);
  __asm__ volatile("" : : "r"(start) : "memory");
}
