// In the counting builds, whatever is included after this calls the field through probes, which
// record the elements that each operation reads and writes. A formula's data flow, and so its graph
// of products, can then be read from its trace. The timed builds have no probes.
//
// `hook` is the hook of an operation that has none inside it.
#pragma once

INLINE void fe_add_unprobed(fe *r, const fe *a, const fe *b) { fe_add(r, a, b); }

#if WITH_HOOKS

#define PROBE(name, parameters, arguments, second, hook)                                           \
  OUTLINE void probed_##name parameters {                                                          \
    trace_operands(r, a, second);                                                                  \
    hook;                                                                                          \
    name arguments;                                                                                \
  }
#define PROBE_UNARY(name, hook) PROBE(name, (fe * r, const fe *a), (r, a), NULL, hook)
#define PROBE_BINARY(name, hook) PROBE(name, (fe * r, const fe *a, const fe *b), (r, a, b), b, hook)
#define PROBE_WITH(name, type, hook)                                                               \
  PROBE(name, (fe * r, const fe *a, type k), (r, a, k), NULL, hook)

PROBE_UNARY(fe_copy, HOOK(OP_MOVE))
PROBE_UNARY(fe_sqr, )
PROBE_UNARY(fe_inverse_var, )
PROBE_BINARY(fe_add, HOOK(OP_ADD))
PROBE_BINARY(fe_mul, )
#define fe_copy probed_fe_copy
#define fe_sqr probed_fe_sqr
#define fe_inverse_var probed_fe_inverse_var
#define fe_add probed_fe_add
#define fe_mul probed_fe_mul

#endif
