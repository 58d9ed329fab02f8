// A field polynomial f that is chosen at run time: any irreducible one, of a degree m from 2 to
// FE_BITS. Only the reduction differs from that of a field that is compiled in.
#pragma once

#include <stdint.h>

// The exponents of a polynomial's terms.
typedef struct {
  uint16_t count, exponent[FE_BITS + 1];
} term_list;

// src/study/lab/fields/binary.ts writes these members, in this order.
typedef struct {
  uint64_t low_terms[2 * FE_WORDS], trace_bits[2 * FE_WORDS];
  uint64_t all_ones[2 * FE_WORDS]; // the element that has every term
  int32_t bits;
  term_list low;        // of f without t^m
  term_list reciprocal; // of the quotient of t^(2m) by f
} field_record;

extern field_record chosen_field; // entry/chosen_field.h holds it

#define FIELD_BITS chosen_field.bits
#define FE_LOW_TERMS chosen_field.low_terms
#define FE_TRACE_BITS chosen_field.trace_bits
