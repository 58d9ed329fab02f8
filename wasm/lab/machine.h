// The machine that runs every formula. A routine is a list of steps, each of which is one operation
// of the field on numbered registers.
//
// src/study/lab/machine compiles the steps. It keeps every register in range and every magnitude
// within the field's contract, and the machine checks neither.
#pragma once

#include "lab/parameters.h"

#if FIELD_IS_BINARY
#include "lab/field/binary.h"
#else
#include "lab/field/prime.h"
#endif

typedef struct {
  uint8_t kind; // a STEP_*
  int8_t k;
  uint16_t r, a, b;
} step;

// One coordinate system on one curve. The caller writes it.
typedef struct {
  uint32_t starts[ROUTINE_COUNT]; // the first step of each routine
  uint32_t variables;             // how many elements make a point
  uint32_t has_y;
  uint32_t is_mixed;       // the addition's second operand must come from ROUTINE_LIFT
  uint32_t is_affine;      // there is no denominator to invert
  uint32_t takes_identity; // the formulas are run on the identity too
  step steps[MOST_STEPS];
} system_image;

extern system_image image;
extern int chosen_inversion; // an INVERSION_*
extern fe registers[MOST_REGISTERS];

#if FIELD_IS_BINARY
extern fe_factor factors[MOST_FACTORS];
#else
// r = a + k·b
INLINE void add_scaled(fe *r, const fe *a, const fe *b, int k) {
  fe multiple;
  fe_scale(&multiple, b, k);
  fe_add(r, a, &multiple);
}

INLINE void add_and_shrink(fe *r, const fe *a, const fe *b, int k) {
  fe sum;
  add_scaled(&sum, a, b, k);
  if (PRIME_IS_GENERAL) fe_carry(&sum, &sum); // fe_shrink then takes a magnitude of 3 at most
  fe_shrink(r, &sum);
}

#if FE_LANES == 2
// Where a product is short, a copy of its code between the shuffles saves a tenth of its time.
#define EXPANDS_PAIRS (FE_LIMBS <= 9 && FE_MONTGOMERY && !PRIME_IS_GENERAL)

// Does two neighbouring steps with one product.
INLINE void do_pair(const step steps[2], bool squares) {
  fe left, right;
  fe_pair(&left, &registers[steps[0].a], 0, &registers[steps[1].a], 1);
  if (!squares) fe_pair(&right, &registers[steps[0].b], 0, &registers[steps[1].b], 1);
  if (EXPANDS_PAIRS)
    expand_mul(&left, &left, squares ? &left : &right, squares);
  else if (squares)
    fe_sqr(&left, &left);
  else
    fe_mul(&left, &left, &right);
  fe_pair(&registers[steps[0].r], &left, 0, &left, 0);
  fe_pair(&registers[steps[1].r], &left, 1, &left, 1);
}

OUTLINE void multiply_pair(const step steps[2]) { do_pair(steps, false); }
OUTLINE void square_pair(const step steps[2]) { do_pair(steps, true); }
#endif
#endif

// Runs a routine to its end, and tells whether each of its tests passed.
OUTLINE bool run_var(int routine) {
  bool passed = true;
  for (const step *next = &image.steps[image.starts[routine]];; next++) {
    fe *r = &registers[next->r];
    const fe *a = &registers[next->a], *b = &registers[next->b];
    switch (next->kind) {
    case STEP_END:
      return passed;
    case STEP_TEST:
      passed &= fe_is_zero_var(a) == next->k;
      break;
    case STEP_COPY:
      fe_copy(r, a);
      break;
    case STEP_ADD:
      fe_add(r, a, b);
      break;
    case STEP_MUL:
      fe_mul(r, a, b);
      break;
    case STEP_SQR:
      fe_sqr(r, a);
      break;
    case STEP_INVERT:
      fe_inverse_var(r, a, chosen_inversion);
      break;
#if FIELD_IS_BINARY
    case STEP_DIVIDE:
      fe_quotient_var(r, a, b, chosen_inversion);
      break;
    case STEP_PREPARE:
      fe_prepare(&factors[next->k], a);
      break;
    case STEP_MUL_PREPARED:
      fe_mul_prepared(r, &factors[next->k], a);
      break;
#else
    case STEP_SUB:
      fe_sub(r, a, b);
      break;
    case STEP_SCALE:
      fe_scale(r, a, next->k);
      break;
    case STEP_ADD_SCALED:
      add_scaled(r, a, b, next->k);
      break;
    case STEP_ADD_AND_SHRINK:
      add_and_shrink(r, a, b, next->k);
      break;
    case STEP_SHRINK:
      if (PRIME_IS_GENERAL && next->k > 3) { // more than fe_shrink takes for such a prime
        fe_carry(r, a);
        a = r;
      }
      fe_shrink(r, a);
      break;
#if FE_LANES == 2
    case STEP_MUL_PAIR:
      multiply_pair(next++);
      break;
    case STEP_SQR_PAIR:
      square_pair(next++);
      break;
#endif
#endif
    default:
      __builtin_trap();
    }
  }
}
