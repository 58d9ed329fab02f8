// Marks the places where a value that derives from a secret becomes public.
//
// After the mark, branches and addresses may depend on those bytes. The check of secret
// independence gives every run the same bytes at this point, and so demands that nothing else
// shows. A module that uses the mark includes entry/declassify.h.
#pragma once

#include "base/compiler.h"

void declassify(void *start, size_t bytes);

// `reason` is a string that says why everyone may know these bytes.
#define DECLASSIFY(start, bytes, reason)                                                           \
  do {                                                                                             \
    _Static_assert(sizeof(reason) > 1, "say why this may be public");                              \
    declassify(start, bytes);                                                                      \
  } while (0)
