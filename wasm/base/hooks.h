// Where the counting builds listen. The build sets WITH_HOOKS; without it a hook is nothing.
#pragma once

#include "base/compiler.h"

#if WITH_HOOKS
OUTLINE void trace_record(int operation); // entry/trace.h defines it
#define HOOK(operation) trace_record(operation)
#else
#define HOOK(operation) ((void)0)
#endif
