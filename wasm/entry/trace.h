// What the counting builds do at a hook. src/study/recording.ts reads the result.
//
// Every operation is tallied. An inversion or a division lasts from its hook to HOOK(OP_END): it
// counts once, and the work inside it goes to a tally of its own. A module that defines
// TRACE_CAPACITY also keeps the order of that many operations, inner work left out.
#pragma once

#include "base/compiler.h"

#ifndef TRACE_CAPACITY
#define TRACE_CAPACITY 0
#endif

typedef enum {
  OP_MUL,
  OP_SQR,
  OP_MUL_CONSTANT, // by a constant of the curve
  OP_MUL_BY_A,     // the same, kept apart for models in which a = 1 is free
  OP_ADD,          // a sum, a difference or a small multiple
  OP_MOVE,         // a copy or a change of representation: no arithmetic, but data flows
  OP_INVERT,
  OP_DIVIDE,
  OP_END,
  // A point operation lasts until the next begins.
  OP_POINT_DOUBLE,
  OP_POINT_ADD,
  OP_POINT_UNIFIED,
  OP_POINT_NEGATE,
  OP_POINT_CONVERT,
  OP_LADDER_STEP,
  // Preparation is over, and the scalar's digits decide what follows.
  OP_SCAN,
  OP_KINDS,
} operation;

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

static int trace_depth;
static trace_event trace_next;

// Names the elements that the next operation writes and reads.
OUTLINE void trace_operands(const void *result, const void *first, const void *second) {
  trace_next = (trace_event){.result = result, .first = first, .second = second};
}

OUTLINE void trace_record(operation kind) {
  trace.tally[trace_depth > 0][kind]++;
  if (trace_depth == 0) {
    trace_next.operation = kind;
    if (trace.length < trace.capacity) trace.events[trace.length] = trace_next;
    trace.length++;
  }
  trace_next = (trace_event){0};
  trace_depth += (kind == OP_INVERT || kind == OP_DIVIDE) - (kind == OP_END);
}

#define HOOK(kind) trace_record(kind)

// Forgets all that was recorded, and returns the address of the record.
EXPORT(trace_restart) void *trace_restart(void) {
  __builtin_memset(trace.tally, 0, sizeof trace.tally);
  trace.length = 0;
  trace.capacity = TRACE_CAPACITY;
  trace_depth = 0;
  return &trace;
}
