// A prime field as the lab uses it: field/prime.h, and a choice of inversion. Where the back end
// has two lanes, both hold the same value, except inside a paired product.
#pragma once

#include "lab/tally.h"

#include "field/prime.h"
#include "lab/field/zero.h"
#include "lab/parameters.h"

// r = 1/a, or 0 if a = 0. m(a) = m(r) = 1.
OUTLINE void fe_inverse_var(fe *r, const fe *a, int inversion) {
  if (inversion != INVERSION_FERMAT) return fe_invert_first_lane(r, a);
  integer exponent = MODULUS;
  integer_add_small(&exponent, -2);
  fe_power(r, a, &exponent);
}

// From FIELD_BYTES big-endian bytes, which must hold less than p.
OUTLINE void fe_read(fe *r, const uint8_t *bytes) {
  integer values[FE_LANES];
  integer_from_bytes(&values[0], bytes, FIELD_BYTES);
  values[FE_LANES - 1] = values[0];
  fe_from_integers(r, values);
}

OUTLINE void fe_write(uint8_t *bytes, const fe *a) {
  integer values[FE_LANES];
  fe_to_integers(values, a);
  integer_to_bytes(bytes, FIELD_BYTES, &values[0]);
}
