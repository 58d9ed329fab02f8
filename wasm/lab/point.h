// Point operations in any coordinate system, made of the image's routines. Results may alias
// operands.
//
// A formula that holds is an identity of polynomials. So it is right whenever it divides by no zero
// and its result has no zero denominator, and its routine tests just that. Only when a test fails
// do the functions here look at the operands. They deal with the identity and with equal and
// opposite points, and give up on anything else. These are branches: nothing here is fit for
// secrets.
#pragma once

#include "lab/journal.h"

// An affine point has its x and y as its first two variables.
typedef struct {
  fe variables[MOST_VARIABLES];
  bool is_identity;
  int number; // in the journal
} point;

// The journal's first two numbers.
enum { NO_POINT, BASE_POINT, FIRST_RESULT };

// Whether a formula has failed for a reason that is not dealt with. Every later result is void.
extern bool has_failed;

OUTLINE void give_up(void) {
  announce(NOTE_FAILED);
  has_failed = true;
}

// Routines read their operands from fixed registers, and write their results to others.
INLINE fe *slot(int which) { return &registers[which * MOST_VARIABLES]; }

OUTLINE void copy_elements(fe *r, const fe *a, int count) {
  for (int i = 0; i < count; i++) fe_copy(&r[i], &a[i]);
}

INLINE void put(int which, const point *p) {
  copy_elements(slot(which), p->variables, image.variables);
}

INLINE void take(point *r, int which) {
  copy_elements(r->variables, slot(which), image.variables);
  r->is_identity = false;
}

INLINE void put_affine(int which, const point *p) { copy_elements(slot(which), p->variables, 2); }

INLINE void take_affine(point *r) {
  copy_elements(r->variables, slot(SLOT_R), 2);
  r->is_identity = false;
}

INLINE bool run_noted_var(int routine) {
  bool passed = run_var(routine);
  take_note(NOTE_ROUTINE, routine, 0, passed);
  return passed;
}

// Records that r is the sum of the points with these numbers.
INLINE void record_sum(point *r, int first, int second) {
  if (journal.listening) r->number = note_result(r->variables, r->is_identity, first, second);
}

OUTLINE void point_set_identity(point *r) {
  run_var(ROUTINE_IDENTITY);
  take(r, SLOT_R);
  r->is_identity = true;
}

OUTLINE void point_copy(point *r, const point *p) {
  copy_elements(r->variables, p->variables, image.variables);
  r->is_identity = p->is_identity;
  r->number = p->number;
}

OUTLINE void point_swap(point *p, point *q, mask choice) {
  for (uint32_t i = 0; i < image.variables; i++)
    fe_swap(&p->variables[i], &q->variables[i], choice);
  bool flags = (p->is_identity ^ q->is_identity) & choice;
  p->is_identity ^= flags;
  q->is_identity ^= flags;
  int numbers = (p->number ^ q->number) & choice;
  p->number ^= numbers;
  q->number ^= numbers;
}

// Runs a formula on p and q, unless it does not take them, and tells whether its result is right.
// They stay in their slots for the routines that compare them.
INLINE bool attempt_var(int routine, const point *p, const point *q) {
  if ((p->is_identity || q->is_identity) && !image.takes_identity) return false;
  put(SLOT_P, p);
  put(SLOT_Q, q);
  return run_noted_var(routine);
}

OUTLINE void double_var(point *r, const point *p) {
  if (!p->is_identity || image.takes_identity) {
    put(SLOT_P, p);
    if (run_noted_var(ROUTINE_DOUBLE)) return take(r, SLOT_R);
  }
  if (!p->is_identity && !run_var(ROUTINE_HAS_ORDER_TWO)) give_up();
  point_set_identity(r);
}

OUTLINE void add_var(point *r, const point *p, const point *q) {
  if (image.is_mixed && q->is_identity) return point_copy(r, p); // it has no lifted form
  if (attempt_var(ROUTINE_ADD, p, q)) return take(r, SLOT_R);
  if (p->is_identity) return point_copy(r, q);
  if (q->is_identity) return point_copy(r, p);
  if (run_var(ROUTINE_ARE_EQUAL)) return double_var(r, p);
  if (!run_var(ROUTINE_ARE_OPPOSITE)) give_up();
  point_set_identity(r);
}

OUTLINE void point_double_var(point *r, const point *p) {
  int number = p->number;
  announce(NOTE_DOUBLE);
  double_var(r, p);
  record_sum(r, number, number);
}

OUTLINE void point_add_var(point *r, const point *p, const point *q) {
  int first = p->number, second = q->number;
  announce(NOTE_ADD);
  add_var(r, p, q);
  record_sum(r, first, second);
}

// Of a point that the addition could take as its second operand.
OUTLINE void point_negate_var(point *r, const point *p) {
  announce(NOTE_NEGATE);
  point_copy(r, p);
  if (!p->is_identity) {
    put(SLOT_P, p);
    if (!run_noted_var(ROUTINE_NEGATE)) give_up();
    take(r, SLOT_R);
  }
  record_sum(r, r->number, NO_POINT);
}

// r = the affine point p, as the system holds it.
OUTLINE void lift_var(point *r, const point *p) {
  put_affine(SLOT_P, p);
  if (!run_noted_var(ROUTINE_LIFT)) give_up();
  take(r, SLOT_R);
}

OUTLINE void point_lift_var(point *r, const point *base) {
  announce(NOTE_LIFT);
  lift_var(r, base);
  record_sum(r, BASE_POINT, NO_POINT);
}

// q = p + q without y, where they differ by the point in SLOT_BASE.
INLINE void add_differential_var(point *q, const point *p) {
  if (p->is_identity || q->is_identity) return take(q, SLOT_BASE);
  if (attempt_var(ROUTINE_ADD, p, q)) return take(q, SLOT_R);
  if (!run_var(ROUTINE_ARE_OPPOSITE)) give_up();
  point_set_identity(q);
}

// (p, q) = (2p, p + q) without y.
OUTLINE void point_step_var(point *p, point *q) {
  int first = p->number, second = q->number;
  announce(NOTE_STEP);
  if (attempt_var(ROUTINE_STEP, p, q)) {
    take(p, SLOT_R);
    take(q, SLOT_S);
  } else {
    add_differential_var(q, p);
    double_var(p, p);
  }
  record_sum(p, first, first);
  record_sum(q, first, second);
}

// Makes p affine in a system without y, where q is p plus the base point.
OUTLINE void point_recover_var(point *p, const point *q) {
  announce(NOTE_CONVERT);
  if (!p->is_identity) {
    bool passed = attempt_var(ROUTINE_RECOVER, p, q);
    if (q->is_identity)
      run_var(ROUTINE_OPPOSITE_OF_BASE);
    else if (!passed)
      give_up();
    take_affine(p);
  }
  record_sum(p, p->number, NO_POINT);
}

#define MOST_POINTS 32

INLINE void multiply_noted(fe *r, const fe *a, const fe *b) {
  announce(NOTE_PRODUCT);
  fe_mul(r, a, b);
}

// Replaces each of `count` non-zero elements by its inverse, with one inversion and 3M for each
// after the first (Montgomery's trick).
INLINE void invert_all_var(fe *elements, int count) {
  fe products[MOST_POINTS], inverse; // of elements 0 to i, and the inverse of that
  fe_copy(&products[0], &elements[0]);
  for (int i = 1; i < count; i++) multiply_noted(&products[i], &products[i - 1], &elements[i]);
  announce(NOTE_INVERSION);
  fe_inverse_var(&inverse, &products[count - 1], chosen_inversion);
  for (int i = count - 1; i > 0; i--) {
    multiply_noted(&products[i], &inverse, &products[i - 1]);
    multiply_noted(&inverse, &inverse, &elements[i]);
    copy_elements(&elements[i], &products[i], 1);
  }
  copy_elements(&elements[0], &inverse, 1);
}

// Makes up to MOST_POINTS points affine with one inversion, and then lifts them again if asked to.
// The identity stays as it is.
OUTLINE void points_to_affine_var(point *points, int count, bool lift) {
  announce(NOTE_CONVERT);
  fe denominators[MOST_POINTS];
  int finite = 0;
  for (point *p = points; p < points + count && !image.is_affine; p++) {
    if (p->is_identity) continue;
    put(SLOT_P, p);
    run_noted_var(ROUTINE_DENOMINATOR);
    copy_elements(&denominators[finite++], slot(SLOT_R), 1);
  }
  if (finite > 0) invert_all_var(denominators, finite);

  const fe *inverse = denominators;
  for (point *p = points; p < points + count; p++) {
    if (!p->is_identity) {
      put(SLOT_P, p);
      if (!image.is_affine) copy_elements(slot(SLOT_Q), inverse++, 1);
      run_noted_var(ROUTINE_TO_AFFINE);
      take_affine(p);
      if (lift) lift_var(p, p);
    }
    record_sum(p, p->number, NO_POINT);
  }
}
