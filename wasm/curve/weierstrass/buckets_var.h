// k1·P1 + k2·P2 + ..., for many public scalars and points on a curve with a GLV split, by
// Pippenger's buckets. It is right for all scalars and points.
//
// A term is a point with a scalar of half the full length, and a longer scalar makes two terms. The
// scalar is cut into signed digits of w bits. For the digit ±d in window i, ± the point goes into
// bucket d of that window, which counts d·2^(wi) times in the total. So a term costs one affine
// addition for each window, and no doubling.
#pragma once

#include "curve/weierstrass/combination_var.h"

// The length of a scalar that is sure to make one term, even with 1 added to it.
#define SHORT_SCALAR_BYTES (FIELD_BYTES / 2)

// The scalar of a term is below 2^TERM_BITS.
#define TERM_BITS                                                                                  \
  (GLV_HALF_BITS > 8 * SHORT_SCALAR_BYTES ? GLV_HALF_BITS : 8 * SHORT_SCALAR_BYTES + 1)

// Signed digits need room for one more bit.
#define BUCKET_WINDOWS(width) (TERM_BITS / (width) + 1)
#define BUCKETS_PER_WINDOW(width) (1 << ((width) - 1))
#define BUCKET_COUNT(width) (BUCKET_WINDOWS(width) * BUCKETS_PER_WINDOW(width))
#define WIDEST_DIGIT 8

typedef struct {
  affine_sum bucket[BUCKET_COUNT(WIDEST_DIGIT)];
  int width; // w
  addition_queue *queue;
} buckets;

// For a digit from 1 to 2^(w - 1).
INLINE affine_sum *bucket_of(buckets *b, int window, int digit) {
  return &b->bucket[window * BUCKETS_PER_WINDOW(b->width) + digit - 1];
}

// How many terms the scalar k makes.
INLINE int terms_of_var(const integer *k) {
  static const integer LIMIT = {.digit[TERM_BITS / DIGIT_BITS] = 1 << TERM_BITS % DIGIT_BITS};
  return integer_is_less(k, &LIMIT) ? 1 : 2;
}

// A term's first point in a bucket is free, and fold_buckets_var adds each bucket twice.
INLINE int additions_at_width(int width, int terms) {
  return BUCKET_WINDOWS(width) * terms + BUCKET_COUNT(width);
}

// Starts a total of zero, with the width that suits so many terms.
INLINE void begin_buckets_var(buckets *b, int terms, addition_queue *queue) {
  b->width = WIDEST_DIGIT;
  for (int width = WIDEST_DIGIT - 1; width > 1; width--)
    if (additions_at_width(width, terms) < additions_at_width(b->width, terms)) b->width = width;
  for (int i = 0; i < BUCKET_COUNT(b->width); i++) b->bucket[i].has_point = false;
  b->queue = queue;
  queue->length = 0;
}

// Adds k·p to the total, for |k| < 2^TERM_BITS.
OUTLINE void add_term_var(buckets *b, const integer *k, const paired_affine *p) {
  integer size = *k;
  mask is_negative = integer_is_negative(k);
  integer_negate_if(&size, is_negative);
  paired_affine signed_points[2]; // for a positive digit, and for a negative one
  cold_copy(&signed_points[is_negative & 1], p);
  fe_scale_lanes(&signed_points[~is_negative & 1], p, 1, -1);

  int width = b->width;
  for (int window = 0, carry = 0; window * width <= TERM_BITS; window++) {
    int digit = (integer_bits(&size, window * width) & ((1 << width) - 1)) + carry;
    carry = digit > BUCKETS_PER_WINDOW(width);
    digit -= carry << width;
    if (digit == 0) continue;
    add_to_sum_var(b->queue, bucket_of(b, window, __builtin_abs(digit)), &signed_points[digit < 0]);
  }
}

// Adds k·p to the total, for any scalar k.
OUTLINE void add_multiple_var(buckets *b, const integer *k, const paired_affine *p) {
  if (terms_of_var(k) == 1) {
    add_term_var(b, k, p);
    return;
  }
  integer halves[2];
  paired_affine mapped;
  split_scalar(halves, k);
  load_pair(&mapped, GLV_BETA, FE_ONE);
  fe_mul(&mapped, &mapped, p);
  add_term_var(b, &halves[0], p);
  add_term_var(b, &halves[1], &mapped);
}

// Moves the whole total into the buckets whose digits are powers of two, and the others no longer
// count. From the highest power down, bucket `power + rest` is added to buckets `power` and `rest`.
INLINE void fold_buckets_var(buckets *b) {
  finish_sums_var(b->queue);
  for (int power = BUCKETS_PER_WINDOW(b->width) / 2; power > 1; power /= 2) {
    for (int window = 0; window < BUCKET_WINDOWS(b->width); window++) {
      for (int rest = 1; rest < power; rest++) {
        const affine_sum *source = bucket_of(b, window, power + rest);
        if (!source->has_point) continue;
        add_to_sum_var(b->queue, bucket_of(b, window, power), &source->point);
        add_to_sum_var(b->queue, bucket_of(b, window, rest), &source->point);
      }
    }
    // The next sources were given one point each, so one run completes them.
    run_queue_var(b->queue);
  }
  finish_sums_var(b->queue);
}

// The total of folded buckets, by Horner's rule. Unless `is_complete`, it uses the fast addition,
// and so gives Z = 0 if some step meets equal points or the identity.
OUTLINE void add_folded_buckets_var(paired_point *total, buckets *b, bool is_complete) {
  cold_load(&total->xy, FE_ONE);
  cold_load(&total->z, FE_ZERO);
  bool has_begun = false;
  for (int bit = BUCKET_WINDOWS(b->width) * b->width - 1; bit >= 0; bit--) {
    if (has_begun) paired_double(total);
    const affine_sum *bucket = bucket_of(b, bit / b->width, 1 << bit % b->width);
    if (!bucket->has_point) continue;
    if (!has_begun)
      paired_from_affine(total, &bucket->point);
    else if (is_complete)
      paired_add_complete(total, &bucket->point);
    else
      paired_add(total, &bucket->point);
    has_begun = true;
  }
}

// Whether the total is the point p. The buckets must begin again before another use.
INLINE bool buckets_add_up_to_var(buckets *b, const paired_affine *p) {
  paired_point total;
  fold_buckets_var(b);
  add_folded_buckets_var(&total, b, false);
  if (is_identity_var(&total)) add_folded_buckets_var(&total, b, true);
  fe gap;
  mask zero[2];
  paired_rescale(&gap, p, &total.z);
  cold_sub(&gap, &gap, &total.xy); // [4]
  fe_zero_lanes(zero, &gap);
  return zero[0] && zero[1] && !is_identity_var(&total);
}
