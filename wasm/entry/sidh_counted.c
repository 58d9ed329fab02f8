// The exchange and the single operations once more, built WITH_HOOKS, so that the counts come from
// the very code that is timed.
#include "entry/sidh.c"
#include "entry/sidh_operations.h"
#include "entry/trace.h"
