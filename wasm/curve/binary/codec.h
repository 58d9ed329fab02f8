// Reading, validating and writing the points of a binary curve y² + xy = x³ + ax² + b.
//
// Two facts about the trace T carry this file. A point is a double exactly when T(x) = T(a) = a.
// And z = y/x solves z² + z = x + a + b/x², whose other root z + 1 belongs to the negative, so one
// bit picks y: the low bit of z in SEC 1, and the sign T(z) in the collapsed form.
//
// The prime-order subgroup is the doubles if the cofactor is 2, and the doubles of doubles if it is
// 4, where a = 0. Only a record's form and status are public, since it may hold a shared secret.
#pragma once

#include "curve/binary/parameters.h"
#include "curve/record.h"
#include "field/binary.h"

#define A_MASK ((mask) - CURVE_A)

typedef struct {
  form form;
  fe x;
  fe y;         // FORM_UNCOMPRESSED only
  mask bit;     // the other forms: the bit that picks y
  fe x_inverse; // the other forms, once the caller has filled it in
} encoded_point;

INLINE void load_generator(encoded_point *r) {
  r->form = FORM_UNCOMPRESSED;
  fe_load(&r->x, GENERATOR_X);
  fe_load(&r->y, GENERATOR_Y);
}

INLINE void set_low_bit(fe *a, mask bit) { fe_add_bit(a, a, fe_low_bit(a) ^ bit); }

INLINE void mul_b(fe *r, const fe *a) {
  if (CURVE_B_IS_ONE)
    fe_copy(r, a);
  else
    fe_mul_constant(r, a, TIMES_B);
}

// The first half of validation: the coordinates are in range, and x has an inverse.
OUTLINE status read_point(encoded_point *r, const record *in) {
  r->form = in->tag == FORM_COLLAPSED ? FORM_COLLAPSED : in->tag & ~1;
  r->bit = mask_if_odd(in->tag);
  mask in_range = fe_from_bytes(&r->x, in->x);
  if (r->form == FORM_UNCOMPRESSED) in_range &= fe_from_bytes(&r->y, in->y);
  if (r->form == FORM_COLLAPSED) {
    // The sign stands in for the low bit of x, which T(x) = a gives back because T(1) = 1.
    r->bit = fe_low_bit(&r->x);
    fe_add_bit(&r->x, &r->x, fe_trace(&r->x) ^ A_MASK);
  }
  if (!in_range) return STATUS_OUT_OF_RANGE;
  return fe_is_zero(&r->x) ? STATUS_X_ZERO : STATUS_OK;
}

OUTLINE status check_with_y(const fe *x, const fe *y) {
  fe left, right, t;
  fe_add(&t, y, x);
  fe_mul(&left, y, &t);
  fe_sqr(&right, x);
  fe_add_bit(&t, x, A_MASK);
  fe_mul(&right, &right, &t);
  fe_load(&t, CURVE_B);
  fe_add(&right, &right, &t);
  fe_add(&t, &left, &right);
  if (!fe_is_zero(&t)) return STATUS_NOT_ON_CURVE;
  if (fe_trace(x) != A_MASK) return STATUS_WRONG_SUBGROUP;
  if (COFACTOR == 2) return STATUS_OK;
  // The halves of the point have the squared abscissas y + x·H(x) and that plus x.
  fe_half_trace(&t, x);
  fe_mul(&t, &t, x);
  fe_add(&t, &t, y);
  return fe_trace(&t) ? STATUS_WRONG_SUBGROUP : STATUS_OK;
}

// r = b/x²
INLINE void b_over_square(fe *r, const fe *x_inverse) {
  fe_sqr(r, x_inverse);
  mul_b(r, r);
}

OUTLINE status check_without_y(const fe *x, const fe *x_inverse) {
  fe t;
  b_over_square(&t, x_inverse);
  mask no_double = fe_trace(x) ^ A_MASK;
  if (no_double ^ fe_trace(&t)) return STATUS_NOT_ON_CURVE; // z is not in the field: the twist
  if (no_double) return STATUS_WRONG_SUBGROUP;
  if (COFACTOR == 2) return STATUS_OK;
  // The halves of the point have the squared abscissas x·H(b/x²) and that plus x.
  fe_half_trace(&t, &t);
  fe_mul(&t, &t, x);
  return fe_trace(&t) ? STATUS_WRONG_SUBGROUP : STATUS_OK;
}

// The second half of validation: the point is on the curve and of order n.
INLINE status check_point(const encoded_point *p) {
  return p->form == FORM_UNCOMPRESSED ? check_with_y(&p->x, &p->y)
                                      : check_without_y(&p->x, &p->x_inverse);
}

OUTLINE status read_valid_point(encoded_point *r, const record *in) {
  status outcome = read_point(r, in);
  if (outcome != STATUS_OK) return outcome;
  if (r->form != FORM_UNCOMPRESSED) fe_invert(&r->x_inverse, &r->x);
  return check_point(r);
}

INLINE mask picking_bit(const fe *z, form of) {
  return of == FORM_COLLAPSED ? fe_trace(z) : fe_low_bit(z);
}

// z = y/x of a valid point. It fills in x_inverse where that is missing.
INLINE void ratio_of(fe *z, encoded_point *p) {
  if (p->form == FORM_UNCOMPRESSED) {
    fe_invert(&p->x_inverse, &p->x);
    fe_mul(z, &p->y, &p->x_inverse);
  } else {
    b_over_square(z, &p->x_inverse);
    fe_add(z, z, &p->x);
    fe_add_bit(z, z, A_MASK);
    fe_half_trace(z, z);
    fe_add_bit(z, z, picking_bit(z, p->form) ^ p->bit);
  }
}

// Completes a point whose x is set, in the form `to`, from its z = y/x.
INLINE void set_ratio(encoded_point *p, const fe *z, form to) {
  if (to == FORM_UNCOMPRESSED)
    fe_mul(&p->y, z, &p->x);
  else
    p->bit = picking_bit(z, to);
  p->form = to;
}

// Gives a valid point another form. Any form can serve as FORM_X.
OUTLINE void change_form(encoded_point *p, form to) {
  if (to == p->form || to == FORM_X) return;
  fe z;
  ratio_of(&z, p);
  set_ratio(p, &z, to);
}

// Changes the form of p to `to`, and writes it.
OUTLINE void write_point(record *out, encoded_point *p, form to) {
  change_form(p, to);
  fe x;
  fe_copy(&x, &p->x);
  if (to == FORM_COLLAPSED) set_low_bit(&x, p->bit);
  fe_to_bytes(out->x, &x);
  if (to == FORM_UNCOMPRESSED) fe_to_bytes(out->y, &p->y);
  out->tag = (uint8_t)to;
  if (to == FORM_COMPRESSED) out->tag |= p->bit & 1;
}
