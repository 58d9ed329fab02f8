// Single point operations over SIDH's fields, for src/study/sidh/operations-abi.ts.
//
// The caller writes a point P = (x, y) and calls `prepare`, which finds the curve that P lies on.
// A doubling then computes [2]P, a tripling [3]P, and an addition [2]P + P, whose difference is P.
#pragma once

#include "protocol/sidh/affine.h"
#include "protocol/sidh/x_only.h"

static uint8_t coordinates[2][FP2_BYTES];

static fp2 coefficient; // A
static curve lab_curve;
static affine_point once, twice, affine_result;
static x_point x_once, x_twice, x_result;
static bool result_is_affine;

EXPORT(coordinates_address) void *coordinates_address(void) { return coordinates; }

// Returns false if a value is not below p, x or y is zero, or P has order 3.
EXPORT(prepare) bool prepare(void) {
  mask valid = fp2_from_bytes(&once.x, coordinates[0]) & fp2_from_bytes(&once.y, coordinates[1]);

  // A = (y² - x³ - x)/x²
  fp2 x_squared, t, one;
  fp2_sqr(&x_squared, &once.x);
  fp2_mul(&t, &x_squared, &once.x);
  fp2_add(&t, &t, &once.x);
  fp2_sqr(&coefficient, &once.y);
  fp2_sub(&coefficient, &coefficient, &t);
  fp2_invert(&t, &x_squared, fe_invert_first_lane);
  fp2_mul(&coefficient, &coefficient, &t);
  curve_from_coefficient(&lab_curve, &coefficient);

  affine_double(&twice, &once, &coefficient, fe_invert_first_lane);
  fp2_load(&one, FE_ONE);
  fp2_mul(&twice.x, &twice.x, &one); // back to size 1
  fp2_mul(&twice.y, &twice.y, &one);
  x_from_affine(&x_once, &once.x);
  x_from_affine(&x_twice, &twice.x);

  fp2_sub(&t, &twice.x, &once.x);
  return valid & ~fp2_is_zero(&once.x) & ~fp2_is_zero(&once.y) & ~fp2_is_zero(&t);
}

// The formulas take the same time on all values, so these repeat one operation on the same
// operands. Each result goes to memory through a call, which the compiler does not leave out.

EXPORT(repeat_affine) void repeat_affine(bool add, bool fermat, uint32_t times) {
  fp_inversion *invert = fermat ? invert_by_fermat : fe_invert_first_lane;
  result_is_affine = true;
  while (times--) {
    if (add)
      affine_add(&affine_result, &once, &twice, &coefficient, invert);
    else
      affine_double(&affine_result, &once, &coefficient, invert);
  }
}

// The doubling takes 4C as a full element, as in a walk; the addition takes an affine difference.
EXPORT(repeat_projective) void repeat_projective(bool add, uint32_t times) {
  result_is_affine = false;
  while (times--) {
    if (add)
      x_add(&x_result, &x_twice, &x_once, &once.x);
    else
      x_double(&x_result, &x_once, &lab_curve);
  }
}

// The tripling takes A + 2C and A - 2C as full elements, as in a walk.
EXPORT(repeat_tripling) void repeat_tripling(uint32_t times) {
  result_is_affine = false;
  while (times--) x_triple(&x_result, &x_once, &lab_curve);
}

// Writes the last result over the coordinates: x, and y if it was affine.
EXPORT(write_result) void write_result(void) {
  if (result_is_affine) {
    fp2_to_bytes(coordinates[0], &affine_result.x);
    fp2_to_bytes(coordinates[1], &affine_result.y);
  } else {
    fp2 x;
    fp2_invert(&x, &x_result.z, fe_invert_first_lane);
    fp2_mul(&x, &x, &x_result.x);
    fp2_to_bytes(coordinates[0], &x);
  }
}
