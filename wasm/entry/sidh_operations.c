// The single operations alone, for timing. Nothing here is secret.
#include "entry/sidh_operations.h"

#include "entry/stack.h"

EXPORT(wipe) void wipe_all(void) { reset_stack_pointer(); }
