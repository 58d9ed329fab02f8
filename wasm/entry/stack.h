// The C stack between calls. Every module exports
//
//   wipe(everything)   erases what the last call left, and makes the module fit for the next
//
// which src/runtime/guard.ts calls after each call. `everything` says that the last one was cut
// short, so that no note of how much memory it used can be trusted.
//
// The functions here may be called only from that export, which must have no frame of its own.
#pragma once

#include "base/wipe.h"

// AddressSanitizer's runtime owns the stack, and forbids both.
#define OWNS_STACK !__has_feature(address_sanitizer)

extern uint8_t __stack_low[], __stack_high[];

// An engine can end a call at any point: on a timeout, or when its own stack overflows. The frames
// of that call then never return their space, and a few such calls would use it all.
INLINE void reset_stack_pointer(void) {
#if OWNS_STACK
  __asm__ volatile(".globaltype __stack_pointer, i32\n"
                   "local.get %0\n"
                   "global.set __stack_pointer"
                   :
                   : "r"(__stack_high));
#endif
}

// reset_stack_pointer, and erases all that earlier calls left on the stack.
INLINE void wipe_stack(void) {
  reset_stack_pointer();
#if OWNS_STACK
  uintptr_t low = (uintptr_t)__stack_low;
  CONCEAL(low); // it is address 0, which the compiler must not take for a null pointer
  wipe((void *)low, (uintptr_t)__stack_high - low);
#endif
}
