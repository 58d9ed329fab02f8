// Where a field that is chosen at run time is kept. The caller writes its record here, once, before
// any other call. A module whose field is compiled in gains nothing from this file.
#pragma once

#if FIELD_IS_CHOSEN
field_record chosen_field;

EXPORT(field_address) void *field_address(void) { return &chosen_field; }
#endif
