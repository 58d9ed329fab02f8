// Multiplying a point of order n on a binary curve, in constant time. Each method defines a type
// `multiplier` and the functions below.
#pragma once

#include "curve/binary/parameters.h"

#if CURVE_B_IS_ONE
#include "curve/binary/by_frobenius.h"
#else
#include "curve/binary/by_ladder.h"
#endif

// Makes k ready for any number of points. It is below 4n and below 2^bits, and no multiple of n.
// Only `bits` is public.
static void multiplier_of(multiplier *r, const integer *k, int bits);

// Afterwards the x of k·p is p->x / denominator, and the rest of p means nothing.
static void multiply_x(encoded_point *p, fe *denominator, const multiplier *k);

// p = k·p, in a form from which `to` is cheap to reach.
static void multiply_whole(encoded_point *p, const multiplier *k, form to);
