// How a parameters.h states what it needs of the module's constants.h, which the build derives from
// the catalog. No other file includes constants.h, and it holds nothing that none of them states.
#pragma once

// A number, a string or an array.
#define NEEDS(name) _Static_assert(sizeof(name) > 0, "constants.h gives " #name)

// A macro that expands to an initializer, in braces, of this type.
#define NEEDS_INITIALIZER(type, name)                                                              \
  _Static_assert(sizeof((type)name) > 0, "constants.h gives " #name)
