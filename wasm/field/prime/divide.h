// Many divisions for one inversion (Montgomery's trick), in both lanes.
#pragma once

#include "field/prime.h"

typedef struct {
  fe numerator, denominator;
} fraction;

// Replaces each numerator by its quotient, at 4 products apiece. One zero denominator makes every
// quotient zero.
OUTLINE void divide_all(fraction *fractions, int count) {
  fe running; // the product of the denominators before fraction i
  fe_load(&running, FE_ONE);
  for (int i = 0; i < count; i++) {
    fe_mul(&fractions[i].numerator, &fractions[i].numerator, &running);
    fe_mul(&running, &running, &fractions[i].denominator);
  }

  // The lanes share the inversion too: (1/a | 1/b) = (b | a)/ab.
  fe swapped;
  fe_pair(&swapped, &running, 1, &running, 0);
  fe_mul(&running, &running, &swapped);
  fe_invert_first_lane(&running, &running);
  fe_mul(&running, &running, &swapped);

  for (int i = count - 1; i >= 0; i--) { // now the inverse of the denominators up to fraction i
    fe_mul(&fractions[i].numerator, &fractions[i].numerator, &running);
    fe_mul(&running, &running, &fractions[i].denominator);
  }
}
