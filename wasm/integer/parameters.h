// What the integers need of constants.h.
#pragma once

#include "base/needs.h"
#include "constants.h"

NEEDS(INTEGER_DIGITS); // how many 30-bit digits an integer has: room for a field element and a byte
