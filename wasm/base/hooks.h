// Where the counting builds listen. The build sets WITH_HOOKS; without it a hook is nothing.
#pragma once

#include "base/compiler.h"

#if WITH_HOOKS
// entry/trace.h defines these two, and says what they record.
OUTLINE void trace_record(int operation);
OUTLINE void trace_operands(const void *result, const void *first, const void *second);
#define HOOK(operation) trace_record(operation)
#else
#define HOOK(operation) ((void)0)
#endif
