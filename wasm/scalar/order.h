// The order n of the generator, modulo which scalars count.
#pragma once

#include "integer/digits.h"
#include "scalar/parameters.h"

static const integer GROUP_ORDER = {ORDER_DIGITS};
