// Where the counting builds listen. In every other build a hook is nothing.
#pragma once

#ifdef WITH_HOOKS
#include "entry/trace.h"
#else
#define HOOK(operation) ((void)0)
#endif
