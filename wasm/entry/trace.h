// What the counting builds do at a hook. src/study/recording.ts reads the result.
//
// Every operation is tallied. An inversion lasts from its hook to HOOK(OP_END): it counts once, and
// the work inside it goes to a tally of its own.
#pragma once

#include "base/hooks.h"
#include "entry/trace_parameters.h"

static uint32_t tally[2][OP_KINDS]; // outside inversions, and inside
static int trace_depth;

OUTLINE void trace_record(int kind) {
  tally[trace_depth > 0][kind]++;
  trace_depth += (kind == OP_INVERT) - (kind == OP_END);
}

// Forgets all that was counted, and returns the address of the tallies.
EXPORT(trace_restart) void *trace_restart(void) {
  __builtin_memset(tally, 0, sizeof tally);
  trace_depth = 0;
  return tally;
}
