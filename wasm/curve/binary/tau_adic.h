// Scalars of a Koblitz curve in powers of the Frobenius map τ(x, y) = (x², y²), which costs far
// less than a doubling. The recoding is the regular one of Oliveira, Aranha, López and
// Rodríguez-Henríquez, "Fast point multiplication algorithms for binary elliptic curves with and
// without precomputation" (2014).
//
// τ² = μτ - 2, so τ acts like a complex number of size √2, and r + sτ is a scalar too. Call it odd
// if r is. The element δ = 1 + τ + … + τ^(m-1) has size √n, and a scalar maps a point of order n to
// the identity exactly when it is a multiple of δ. So a scalar below √n in size does so only if it
// is zero.
//
// Recoding. With w = 5, every element is an integer modulo τ^5, and α(u) is the least one that is
// u. No α exceeds 4 in size. The split of scalar/glv.h turns k into an odd ρ(0) of size at
// most 2.04·√n that acts alike. Each step then takes the odd u in -15..15 that makes
//
//   ρ(i+1) = (ρ(i) - α(u)) / τ⁴
//
// whole and odd again. So |ρ(i)| <= |ρ(0)|/4^i + 4/3. Once that is below half the size of τ^5, ρ(i)
// is the least in its class, and so an α itself: the top coefficient.
//
// Exceptional additions. From the top down, step i adds α(u)·P to τ⁴·ρ(i+1)·P. The first operand is
// never the identity, since ρ(i+1) is odd, so not zero, and below √n. The two are opposite if ρ(i)
// is a multiple of δ, and equal if ρ(i) - 2α(u) is. Both of those are odd, and for i >= 1 both are
// below 0.51·√n + 10 < √n, so neither happens. At i = 0, ρ(0) acts like k, which is no multiple of
// n. That leaves one exception: the last addition can meet equal points.
//
// The build checks these inequalities for each curve, and tests try every scalar on two toy curves.
#pragma once

#include "curve/binary/koblitz_parameters.h"
#include "scalar/glv.h"
#include "scalar/recode.h"

#define TAU_STEP (TAU_WIDTH - 1)          // the power of τ between two coefficients
#define TAU_ENTRIES (1 << (TAU_STEP - 1)) // α(1), α(3), ... α(15)

// k acts like the sum of α(coefficient[i])·τ^(4i).
typedef struct {
  int8_t coefficient[TAU_WINDOWS];
} tau_scalar;

// r + sτ
typedef struct {
  integer r, s;
} tau_element;

// The integer from 0 to 31 that the element is modulo τ^5.
INLINE int32_t tau_residue(const tau_element *rho) {
  return (int32_t)((uint32_t)rho->r.digit[0] + (uint32_t)rho->s.digit[0] * TAU_RESIDUE) &
         ((1 << TAU_WIDTH) - 1);
}

// rho = (rho - α(u)) / τ⁴, which must be whole.
INLINE void tau_step(tau_element *rho, int32_t u) {
  static const int8_t ALPHAS[TAU_ENTRIES][2] = TAU_ALPHAS;
  int32_t alpha_r = 0, alpha_s = 0;
  for (int i = 0; i < TAU_ENTRIES; i++) {
    mask chosen = coefficient_selects(u, i);
    alpha_r |= chosen & ALPHAS[i][0];
    alpha_s |= chosen & ALPHAS[i][1];
  }
  int32_t sign = mask_select(mask_if_negative(u), -1, 1);

  // Multiply by c + dτ = 16/τ⁴: (r + sτ)(c + dτ) = (c·r - 2d·s) + (d·r + (c + μd)·s)τ.
  const int32_t c = TAU_CONJUGATE_POWER[0], d = TAU_CONJUGATE_POWER[1], e = c + TAU_TRACE * d;
  tau_element scaled;
  integer_combine(&scaled.r, c, &rho->r, -2 * d, &rho->s, -sign * (c * alpha_r - 2 * d * alpha_s));
  integer_combine(&scaled.s, d, &rho->r, e, &rho->s, -sign * (d * alpha_r + e * alpha_s));
  integer_shift_right(&rho->r, &scaled.r, TAU_STEP);
  integer_shift_right(&rho->s, &scaled.s, TAU_STEP);
}

// For 0 < k < 4n that is no multiple of n.
OUTLINE void tau_recode(tau_scalar *r, const integer *k) {
  integer odd, halves[2];
  make_odd(&odd, k);
  glv_split(halves, &odd);
  tau_element rho = {halves[0], halves[1]};
  const int32_t half = 1 << TAU_STEP;
  for (int i = 0; i < TAU_WINDOWS - 1; i++) {
    r->coefficient[i] = (int8_t)(tau_residue(&rho) - half);
    tau_step(&rho, r->coefficient[i]);
  }
  // The same residue, taken from -16 to 15.
  r->coefficient[TAU_WINDOWS - 1] = (int8_t)((tau_residue(&rho) ^ half) - half);
}
