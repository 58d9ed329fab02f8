// Many running sums of public points, kept affine. An addition waits in a queue until there are
// enough to share an inversion. It is right for all points: equal ones, and opposite ones too.
#pragma once

#include "curve/weierstrass/batch_steps.h"
#include "curve/weierstrass/paired_jacobian.h"

// The value of a sum is its point, if it has one, plus all that waits for it in the queue.
typedef struct {
  paired_affine point;
  bool has_point;
} affine_sum;

// The last pair of the batch is kept for finding out whether a division by zero took place.
#define QUEUE_CAPACITY (BATCH_CAPACITY - 2)

// Set `length` to zero before each use, since an interrupted call may have left additions behind.
typedef struct {
  struct waiting_addition {
    paired_affine first, second;
    affine_sum *sum;
  } waiting[QUEUE_CAPACITY];
  int length;
  batch work;
} addition_queue;

// A sum with no point takes this one. Otherwise both points go to the queue, which must have room.
INLINE void give_to_sum_var(addition_queue *queue, affine_sum *sum, const paired_affine *point) {
  if (sum->has_point) {
    struct waiting_addition *addition = &queue->waiting[queue->length++];
    fe_copy(&addition->first, &sum->point);
    fe_copy(&addition->second, point);
    addition->sum = sum;
  } else {
    fe_copy(&sum->point, point);
  }
  sum->has_point = !sum->has_point;
}

// Puts the waiting additions into the lanes of the batch. An odd number has its last twice.
OUTLINE void load_additions_var(addition_queue *queue) {
  for (int i = 0; i < queue->length; i += 2) {
    const struct waiting_addition *a = &queue->waiting[i], *b = a + (i + 1 < queue->length);
    lane_points *first = &queue->work.sums[i / 2], *second = &queue->work.addends[i / 2];
    transpose(&first->x, &first->y, &a->first, &b->first);
    transpose(&second->x, &second->y, &a->second, &b->second);
  }
}

// batch_add, which returns false if some sum shared its x with its addend. That makes every slope
// zero. A real slope can be zero as well, so it watches a spare one, from (0, 0) to (1, 1).
INLINE bool try_batch_add_var(batch *b, int pairs) {
  cold_load(&b->sums[pairs].x, FE_ZERO);
  cold_load(&b->sums[pairs].y, FE_ZERO);
  cold_load(&b->addends[pairs].x, FE_ONE);
  cold_load(&b->addends[pairs].y, FE_ONE);
  batch_add(b, pairs + 1);
  mask zero[2];
  fe_zero_lanes(zero, &b->slopes[pairs].numerator);
  return !zero[0];
}

// Does the additions that are waiting, and gives each result to its sum. Where the sum has taken
// another point meanwhile, that makes a new addition, which waits for the next run.
OUTLINE void run_queue_var(addition_queue *queue) {
  batch *work = &queue->work;
  int length = queue->length, pairs = (length + 1) / 2;
  if (length == 0) return;
  batch_clear_identities(work, pairs);
  load_additions_var(queue);
  if (!try_batch_add_var(work, pairs)) {
    load_additions_var(queue);
    batch_add_complete(work, pairs, NULL);
  }
  // Result i makes at most one new addition, so it overwrites none after waiting[i].
  queue->length = 0;
  paired_affine results[2];
  for (int i = 0; i < length; i++) {
    const lane_points *both = &work->sums[i / 2];
    if (i % 2 == 0) transpose(&results[0], &results[1], &both->x, &both->y);
    if (!work->is_identity[i]) give_to_sum_var(queue, queue->waiting[i].sum, &results[i % 2]);
  }
}

// sum += point. The point may not be that of a sum for which an addition is waiting.
OUTLINE void add_to_sum_var(addition_queue *queue, affine_sum *sum, const paired_affine *point) {
  give_to_sum_var(queue, sum, point);
  while (queue->length == QUEUE_CAPACITY) run_queue_var(queue);
}

// Afterwards every sum is its point, or the identity if it has none.
INLINE void finish_sums_var(addition_queue *queue) {
  while (queue->length > 0) run_queue_var(queue);
}
