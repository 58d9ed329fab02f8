// The real reduction, with a way to make bounds independent of how long a chain of products is.
//
// While products are pooled, each returns the hull of all so far. Once a run leaves the pool as it
// found it, a loop of products gives the same bounds however often it turns: so one batch stands
// for batches of every size.
#pragma once

#define reduce real_reduce
#include REAL_REDUCTION
#undef reduce

static fe pool;
static bool is_pooling, pool_grew;

// Starts or stops pooling, and tells whether the pool has grown since the last call.
EXPORT(bounds_pool) bool bounds_pool(bool on) {
  bool grew = pool_grew;
  is_pooling = on;
  pool_grew = false;
  return grew;
}

INLINE void reduce(fe *r, const product *in) {
  real_reduce(r, in);
  for (int i = 0; i < FE_WORDS && is_pooling; i++) {
    pool_grew |= widen(&pool.word[i], r->word[i]);
    r->word[i] = pool.word[i];
  }
}
