// The lab on a prime Weierstrass curve.
#include "lab/point/prime_affine.h"
#include "lab/point/prime_jacobian.h"
#include "lab/point/prime_projective.h"

#include "entry/lab.h"

static const coordinates *const SYSTEMS[COORDINATES_COUNT] = {
    [COORDINATES_AFFINE] = &AFFINE,
    [COORDINATES_PROJECTIVE] = &PROJECTIVE,
    [COORDINATES_JACOBIAN] = &JACOBIAN,
    [COORDINATES_JACOBIAN_FULL] = &JACOBIAN_FULL,
    [COORDINATES_JACOBIAN_GENERAL] = &JACOBIAN_GENERAL,
    [COORDINATES_JACOBIAN_FULL_GENERAL] = &JACOBIAN_FULL_GENERAL,
};
