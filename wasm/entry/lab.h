// What crosses between a lab module and src/study/lab/abi.ts. The caller writes a point and
// calls `prepare`. It then calls `multiply`, or `begin` and `repeat`, as often as it likes, and
// `store` to read the last result. Reading and writing bytes is thus outside all counts and
// timings.
//
// The catalog decides which combinations exist; these exports trust it. Nothing here is secret.
#pragma once

#include "entry/stack.h"
#include "lab/multiply/always.h"
#include "lab/multiply/binary.h"
#include "lab/multiply/ladder.h"
#include "lab/multiply/window.h"
#include "lab/multiply/wnaf.h"

#if WITH_HOOKS
#include "entry/trace.h"
#endif

// Indexed by COORDINATES_*. Each entry file fills in those of its family of curves.
static const coordinates *const SYSTEMS[COORDINATES_COUNT];

int chosen_inversion;

static struct {
  uint8_t x[FIELD_BYTES], y[FIELD_BYTES]; // big-endian field elements
  scalar k;
} mailbox;

static const coordinates *chosen;
static point base;   // affine
static point result; // affine
static point p, q;   // what `repeat` works on

EXPORT(mailbox_address) void *mailbox_address(void) { return &mailbox; }

// Returns a POINT_* verdict on the point in the mailbox.
EXPORT(prepare) int prepare(int coordinates_index, int inversion_index) {
  chosen = SYSTEMS[coordinates_index];
  chosen_inversion = inversion_index;
  fe_read(&base.x, mailbox.x);
  fe_read(&base.y, mailbox.y);
  fe_set_bit(&base.z, 1);
  if (!is_on_curve_var(&base)) return POINT_OFF_CURVE;
  return !chosen->admit || chosen->admit(&base) ? POINT_ACCEPTED : POINT_NOT_ADMITTED;
}

// result = k·base
EXPORT(multiply) void multiply(int method, int width) {
  const scalar *k = &mailbox.k;
  if (scalar_length_var(k) == 0) return point_set_identity(&result);
  switch (method) {
  case METHOD_BINARY:
    return multiply_binary_var(chosen, &result, k, &base);
  case METHOD_ALWAYS:
    return multiply_always_var(chosen, &result, k, &base);
  case METHOD_WNAF:
    return multiply_wnaf_var(chosen, &result, k, &base, width);
  case METHOD_WINDOW:
    return multiply_window_var(chosen, &result, k, &base, width);
  case METHOD_LADDER:
    return multiply_ladder_var(chosen, &result, k, &base);
  }
}

// Writes the result to the mailbox, unless its z is zero, and tells whether it did.
EXPORT(store) bool store(void) {
  if (point_is_identity_var(&result)) return false;
  if (chosen->release) chosen->release(&result);
  fe_write(mailbox.x, &result.x);
  fe_write(mailbox.y, &result.y);
  return true;
}

// result = q = base and p = 2·base; where the system has no y, p = 2·base and q = 3·base.
EXPORT(begin) void begin(void) {
  point_copy(&result, &base);
  ladder_start_var(chosen, &q, &p, &base);
  if (!chosen->step) return;
  ladder_step_var(chosen, &q, &p, &base);
  point_swap(&p, &q, mask_if_odd(1));
}

// Each operation takes the result of the last, so that they cannot overlap and their data varies.
// Field operations work on result.x, and point operations on p, which a conversion puts in result.
EXPORT(repeat) void repeat(int which, int times) {
  fe *x = &result.x;
  while (times-- > 0) {
    switch (which) {
    case OPERATION_MUL:
      fe_mul(x, x, &base.y);
      break;
    case OPERATION_SQR:
      fe_sqr(x, x);
      break;
    case OPERATION_INVERT:
      fe_inverse_var(x, x);
      fe_add_unprobed(x, x, &base.y); // or x would take two values only
      break;
    case OPERATION_DOUBLE:
      point_double_var(chosen, &p, &p);
      break;
    case OPERATION_ADD:
      point_add_var(chosen, &p, &p, &q);
      break;
    case OPERATION_STEP:
      ladder_step_var(chosen, &p, &q, &base);
      break;
    case OPERATION_CONVERT:
      point_copy(&result, &p);
      ladder_finish_var(chosen, &result, &q, &base);
      break;
    }
  }
}

EXPORT(wipe) void wipe_all(void) { reset_stack_pointer(); }
