// What the counting builds do at a hook. src/study/recording.ts reads the result.
//
// Every operation is tallied. An inversion or a division lasts from its hook to HOOK(OP_END): it
// counts once, and the work inside it goes to a tally of its own. The order of the first
// TRACE_CAPACITY operations is kept too, inner work left out.
#pragma once

#include "base/hooks.h"
#include "entry/trace_parameters.h"

typedef struct {
  uint32_t operation;
  const void *result, *first, *second; // null unless trace_operands named them
} trace_event;

static struct {
  uint32_t tally[2][OP_KINDS]; // outside inversions, and inside
  uint32_t length;             // may exceed the capacity, beyond which events are lost
  uint32_t capacity;
  trace_event events[TRACE_CAPACITY + 1];
} trace;

_Static_assert(sizeof(trace_event) == 4 * TRACE_EVENT_WORDS, "the layout that the reader expects");

static int trace_depth;
static trace_event trace_next;

// Names the elements that the next operation writes and reads.
OUTLINE void trace_operands(const void *result, const void *first, const void *second) {
  trace_next = (trace_event){.result = result, .first = first, .second = second};
}

OUTLINE void trace_record(int kind) {
  trace.tally[trace_depth > 0][kind]++;
  if (trace_depth == 0) {
    trace_next.operation = (uint32_t)kind;
    if (trace.length < trace.capacity) trace.events[trace.length] = trace_next;
    trace.length++;
  }
  trace_next = (trace_event){0};
  trace_depth += (kind == OP_INVERT || kind == OP_DIVIDE) - (kind == OP_END);
}

// Forgets all that was recorded, and returns the address of the record.
EXPORT(trace_restart) void *trace_restart(void) {
  __builtin_memset(trace.tally, 0, sizeof trace.tally);
  trace.length = 0;
  trace.capacity = TRACE_CAPACITY;
  trace_depth = 0;
  return &trace;
}
