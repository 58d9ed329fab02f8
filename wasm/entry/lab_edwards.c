// The lab on a twisted Edwards curve.
#include "lab/point/edwards_affine.h"
#include "lab/point/edwards_extended.h"
#include "lab/point/edwards_projective.h"

#include "entry/lab.h"

static const coordinates *const SYSTEMS[COORDINATES_COUNT] = {
    [COORDINATES_AFFINE] = &AFFINE,
    [COORDINATES_PROJECTIVE] = &PROJECTIVE,
    [COORDINATES_UNIFIED] = &UNIFIED,
    [COORDINATES_EXTENDED] = &EXTENDED,
};
