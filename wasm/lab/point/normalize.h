// From each kind of projective point to (x, y), given w = 1/Z.
#pragma once

#include "lab/point/system.h"

// (X/Z, Y/Z): 2M.
OUTLINE void homogeneous_normalize(point *p, const fe *w) {
  fe_mul(&p->x, &p->x, w);
  fe_mul(&p->y, &p->y, w);
}

// (X/Z², Y/Z³): 3M + 1S.
OUTLINE void jacobian_normalize(point *p, const fe *w) {
  fe power;
  fe_sqr(&power, w);
  fe_mul(&p->x, &p->x, &power);
  fe_mul(&power, &power, w);
  fe_mul(&p->y, &p->y, &power);
}

// (X/Z, Y/Z²): 2M + 1S.
OUTLINE void lopez_dahab_normalize(point *p, const fe *w) {
  fe square;
  fe_sqr(&square, w);
  fe_mul(&p->x, &p->x, w);
  fe_mul(&p->y, &p->y, &square);
}
