// SIDH with the parameters of SIKE's first round. It was broken in 2022 and protects nothing.
#pragma once

#include "protocol/sidh/walk.h"

_Static_assert(PUBLIC_KEY_BYTES == 3 * FP2_BYTES, "the layout that TypeScript expects");

typedef int32_t sidh_status; // a STATUS_*

typedef struct {
  strategy plan;
  int secret_bits;
  const uint8_t *own_basis, *other_basis; // on the starting curve, encoded as public keys
} party;

static const party ALICE = {
    {4, ALICE_STEPS, ALICE_SPLITS}, ALICE_SECRET_BITS, ALICE_BASIS, BOB_BASIS};
static const party BOB = {{3, BOB_STEPS, BOB_SPLITS}, BOB_SECRET_BITS, BOB_BASIS, ALICE_BASIS};

// Tells whether every value is below p.
OUTLINE mask basis_from_bytes(basis *x, const uint8_t bytes[PUBLIC_KEY_BYTES]) {
  return fp2_from_bytes(&x->p, bytes) & fp2_from_bytes(&x->q, bytes + FP2_BYTES) &
         fp2_from_bytes(&x->r, bytes + 2 * FP2_BYTES);
}

// Writes the x of three points, none of them infinity, with one inversion.
INLINE void points_to_bytes(uint8_t bytes[PUBLIC_KEY_BYTES], const x_point points[3]) {
  fp2 before[3], inverse, x; // before[i] is the product of the first i + 1 denominators
  fp2_copy(&before[0], &points[0].z);
  for (int i = 1; i < 3; i++) fp2_mul(&before[i], &before[i - 1], &points[i].z);
  fp2_invert(&inverse, &before[2], fe_invert_first_lane);
  for (int i = 2; i > 0; i--) {
    fp2_mul(&x, &inverse, &before[i - 1]);
    fp2_mul(&x, &x, &points[i].x);
    fp2_to_bytes(bytes + i * FP2_BYTES, &x);
    fp2_mul(&inverse, &inverse, &points[i].z);
  }
  fp2_mul(&x, &inverse, &points[0].x);
  fp2_to_bytes(bytes, &x);
}

// A secret is little-endian and below 2^secret_bits. One that is not takes the same path as any
// other, and only the status tells.
INLINE sidh_status status_of_secret(const uint8_t *secret, const party *self) {
  int top = (self->secret_bits - 1) / 8;
  return ~mask_if_zero((uint32_t)secret[top] >> (self->secret_bits - 8 * top)) &
         STATUS_INVALID_SECRET_KEY;
}

// The images of the other party's basis under the isogeny with kernel P + [secret]Q.
OUTLINE sidh_status sidh_public_key(uint8_t key[PUBLIC_KEY_BYTES], const uint8_t *secret,
                                    const party *self) {
  curve e;
  basis x;
  x_point kernel, last_double, images[3];
  curve_start(&e);
  basis_from_bytes(&x, self->own_basis);
  three_point_ladder(&kernel, &last_double, &x, secret, self->secret_bits, &e);
  basis_from_bytes(&x, self->other_basis);
  x_from_affine(&images[0], &x.p);
  x_from_affine(&images[1], &x.q);
  x_from_affine(&images[2], &x.r);
  walk(&e, &kernel, images, 3, &self->plan);
  points_to_bytes(key, images);
  return status_of_secret(secret, self);
}

// Whether a and b have the prime order `order`, 2 or 3, and generate different groups.
OUTLINE mask are_independent(const x_point *a, const x_point *b, int order, const curve *e) {
  fp2 left, right;
  fp2_mul(&left, &a->x, &b->z);
  fp2_mul(&right, &b->x, &a->z);
  fp2_sub(&left, &left, &right);
  mask independent = ~fp2_is_zero(&left);
  for (int i = 0; i < 2; i++) {
    const x_point *point = i ? b : a;
    x_point multiple;
    if (order == 2)
      x_double(&multiple, point, e);
    else
      x_triple(&multiple, point, e);
    independent &= ~fp2_is_zero(&point->z) & x_is_infinity(&multiple);
  }
  return independent;
}

// Whether P and Q are a basis of the ℓ^N-torsion, as in every honest key; Alice's formulas also
// need Q to lie above (0, 0). They are one if P + [secret]Q and Q are, whatever the secret. No
// singular curve has such a basis, and from one the walk meets no zero denominator.
//
// `first_kernel` is [ℓ^(N - 1)](P + [secret]Q), and `last_double` the ladder's; both are used up.
INLINE mask is_torsion_basis(const basis *x, x_point *first_kernel, x_point *last_double,
                             const strategy *plan, const curve *e) {
  if (plan->degree == 4) { // Alice's secret has 2N bits, so her ladder has done the doublings
    x_double(first_kernel, first_kernel, e);
    return are_independent(first_kernel, last_double, 2, e) & fp2_is_zero(&last_double->x);
  }
  x_point q;
  x_from_affine(&q, &x->q);
  x_multiply_by_power(&q, 3, plan->steps - 1, e);
  return are_independent(first_kernel, &q, 3, e);
}

// The j-invariant of the key's curve divided by P + [secret]Q. `shared` may overlap `key`.
OUTLINE sidh_status sidh_shared_secret(uint8_t shared[FP2_BYTES], const uint8_t *secret,
                                       const uint8_t key[PUBLIC_KEY_BYTES], const party *self) {
  basis x;
  curve first, e;
  if (!basis_from_bytes(&x, key)) return STATUS_OUT_OF_RANGE;
  if (!curve_through(&first, &x)) return STATUS_DEGENERATE_KEY;
  x_point kernel, last_double;
  three_point_ladder(&kernel, &last_double, &x, secret, self->secret_bits, &first);
  fp2_copy(&e.plus, &first.plus);
  curve_complete_affine(&e);
  walk(&e, &kernel, NULL, 0, &self->plan);
  fp2 j;
  j_invariant(&j, &e);
  fp2_to_bytes(shared, &j);
  mask sound = is_torsion_basis(&x, &kernel, &last_double, &self->plan, &first);
  return mask_select(sound, status_of_secret(secret, self), STATUS_DEGENERATE_KEY);
}
