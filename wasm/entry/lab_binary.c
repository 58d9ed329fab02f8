// The lab on a binary curve.
#include "lab/point/binary_affine.h"
#include "lab/point/binary_affine_x.h"
#include "lab/point/binary_jacobian.h"
#include "lab/point/binary_lopez_dahab.h"
#include "lab/point/binary_lopez_dahab_x.h"

#include "entry/lab.h"

fe_factor base_x;

static const coordinates *const SYSTEMS[COORDINATES_COUNT] = {
    [COORDINATES_AFFINE] = &AFFINE,
    [COORDINATES_JACOBIAN] = &JACOBIAN,
    [COORDINATES_JACOBIAN_FULL] = &JACOBIAN_FULL,
    [COORDINATES_LOPEZ_DAHAB] = &LOPEZ_DAHAB,
    [COORDINATES_AFFINE_X] = &AFFINE_X,
    [COORDINATES_LOPEZ_DAHAB_X] = &LOPEZ_DAHAB_X,
    [COORDINATES_COLLAPSED] = &COLLAPSED,
};
