// Inversion in the field, by way of the integers.
#pragma once

#include "field/prime/convert.h"
#include "integer/safegcd.h"

#if !FIELD_IS_CHOSEN
static const odd_modulus FIELD_MODULUS = {{MODULUS_DIGITS}, MODULUS_INVERSE, MODULUS_ROUNDS};
#endif

OUTLINE void fe_invert_first_lane(fe *r, const fe *a) {
  integer values[FE_LANES];
  fe_to_integers(values, a);
  integer_invert(&values[0], &values[0], &FIELD_MODULUS);
  values[FE_LANES - 1] = values[0];
  fe_from_integers(r, values);
}
