// Erasing secrets from linear memory.
#pragma once

#include "base/compiler.h"

INLINE void wipe(void *start, size_t bytes) {
  __builtin_memset(start, 0, bytes);
  __asm__ volatile("" : : "r"(start) : "memory");
}

// Erases all that earlier calls left on the stack. The caller must be an export with no frame of
// its own, so that none of the stack is in use.
INLINE void wipe_stack(void) {
#if !__has_feature(address_sanitizer) // whose runtime owns the stack and forbids this
  extern uint8_t __stack_low[], __stack_high[];
  uintptr_t low = (uintptr_t)__stack_low;
  CONCEAL(low); // it is address 0, which the compiler must not take for a null pointer
  wipe((void *)low, (uintptr_t)__stack_high - low);
#endif
}
