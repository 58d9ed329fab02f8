// ECDH on a binary curve: the work behind the exports of exchange/boundary.h.
#pragma once

#include "curve/binary/codec.h"
#include "curve/binary/ladder.h"
#include "scalar/secret_key.h"

// The secret, times the cofactor if asked: never a multiple of n, so no product is O.
typedef struct {
  integer k;
  int bits;
  status status;
} multiplier;

OUTLINE void load_multiplier(multiplier *r, bool cofactor) {
  r->status = status_of_secret(load_secret(&r->k));
  r->bits = ORDER_BITS;
  if (cofactor) {
    integer_combine(&r->k, COFACTOR, &r->k, 0, &r->k, 0);
    r->bits += __builtin_ctz(COFACTOR);
  }
}

// Writes the product of the secret and a valid point, which it overwrites, to record 0.
OUTLINE status multiply_point(encoded_point *p, form to, bool cofactor) {
  multiplier by;
  load_multiplier(&by, cofactor);
  x_ladder ladder;
  binary_ladder(&ladder, &by.k, by.bits, &p->x);
  if (to == FORM_X) {
    fe_invert(&ladder.low.z, &ladder.low.z);
    fe_mul(&p->x, &ladder.low.x, &ladder.low.z);
  } else if (to == FORM_COLLAPSED) {
    change_form(p, FORM_COLLAPSED);
    p->bit ^= x_ladder_collapse(&p->x, &ladder, &p->x, fe_invert);
  } else {
    change_form(p, FORM_UNCOMPRESSED);
    x_ladder_recover(&p->x, &p->y, &ladder, &p->x, &p->y, fe_invert);
  }
  write_point(&records[0], p, to);
  return by.status;
}
