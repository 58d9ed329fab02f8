// A prime that is chosen at run time: any odd one of up to FE_BITS bits. The arithmetic is the same
// as for a general prime that is compiled in, and reads the constants of parameters.h from memory.
#pragma once

#include "integer/safegcd.h"

// src/study/lab/fields/prime.ts writes these members, in this order.
typedef struct {
  int64_t overflow[FE_LIMBS], one[FE_LIMBS], r_squared[FE_LIMBS];
  int32_t reducer[FE_LIMBS];
  int32_t bits, montgomery_factor, top_unit, overflow_factor;
  odd_modulus modulus;
} field_record;

extern field_record chosen_field; // entry/chosen_field.h holds it

#define FIELD_BITS chosen_field.bits
#define FIELD_MODULUS chosen_field.modulus
#define MODULUS chosen_field.modulus.value
#define MODULUS_INVERSE chosen_field.modulus.inverse
#define REDUCER chosen_field.reducer
#define MONTGOMERY_FACTOR chosen_field.montgomery_factor
#define TOP_UNIT chosen_field.top_unit
#define FE_OVERFLOW chosen_field.overflow
#define OVERFLOW_FACTOR chosen_field.overflow_factor
#define FE_ONE chosen_field.one
#define FE_R_SQUARED chosen_field.r_squared
