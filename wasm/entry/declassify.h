// The function behind DECLASSIFY. It does nothing, but it stays in the shipped binary under its
// name, so that the check of secret independence can find it there.
#pragma once

#include "base/declassify.h"

EXPORT(declassify) __attribute__((noinline)) void declassify(void *start, size_t bytes) {
  __asm__ volatile("" : : "r"(start), "r"(bytes) : "memory");
}
