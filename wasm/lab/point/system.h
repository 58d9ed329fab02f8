// What a coordinate system offers the algorithms. Include one of lab/field first.
//
// Formulas may take operands that alias their result, and are never given the identity: the
// functions at the end of this file deal with it. Additions deal with equal operands themselves.
// Both decisions are branches, so nothing here is fit for secrets.
#pragma once

// z = 0 is the identity, on all but Edwards curves, where it is a point like any other. Affine
// points have z = 1.
typedef struct {
  fe x, y, z;
#if POINT_HAS_T
  fe t;
#endif
} point;

typedef struct {
  void (*twice)(point *r, const point *p);
  void (*add)(point *r, const point *p, const point *q);
  // Of a point that `add` could take as q.
  void (*negate)(point *r, const point *p);
  // Completes a point of which x, y and z = 1 are set. Optional.
  void (*lift)(point *p);
  // Makes x and y affine, given 1/z. Affine systems have none.
  void (*normalize)(point *p, const fe *z_inverse);
  bool mixed;   // `add` needs an affine q
  bool unified; // `twice` is `add`

  // A system without y has these in place of `add` and `negate`. Throughout, p - q = ±base, which
  // is affine. (p, q) = (2p, p + q)
  void (*step)(point *p, point *q, const point *base);
  // Makes p affine, where q = p + base and p is not the identity.
  void (*recover)(point *p, const point *q, const point *base);
  // Tells whether the system can take an affine point, and puts it in the system's own form, if
  // any.
  bool (*admit)(point *p);
  // Back from that form. Optional.
  void (*release)(point *p);
} coordinates;

INLINE bool point_is_identity_var(const point *p) { return fe_is_zero_var(&p->z); }

OUTLINE void point_set_identity(point *r) {
  fe_set_bit(&r->x, 0);
  fe_set_bit(&r->y, 1);
#if POINT_HAS_T
  fe_set_bit(&r->z, 1);
  fe_set_bit(&r->t, 0);
#else
  fe_set_bit(&r->z, 0);
#endif
}

OUTLINE void point_copy(point *r, const point *p) {
  fe_copy(&r->x, &p->x);
  fe_copy(&r->y, &p->y);
  fe_copy(&r->z, &p->z);
#if POINT_HAS_T
  fe_copy(&r->t, &p->t);
#endif
}

OUTLINE void coordinate_swap(fe *a, fe *b, mask choice) { fe_swap(a, b, choice); }

INLINE void point_swap(point *p, point *q, mask choice) {
  coordinate_swap(&p->x, &q->x, choice);
  coordinate_swap(&p->y, &q->y, choice);
  coordinate_swap(&p->z, &q->z, choice);
#if POINT_HAS_T
  coordinate_swap(&p->t, &q->t, choice);
#endif
}

// r = the affine point p.
OUTLINE void point_lift(const coordinates *system, point *r, const point *p) {
  point_copy(r, p);
  if (!system->lift) return;
  HOOK(OP_POINT_CONVERT);
  system->lift(r);
}

OUTLINE void point_double_var(const coordinates *system, point *r, const point *p) {
  HOOK(system->unified ? OP_POINT_UNIFIED : OP_POINT_DOUBLE);
  if (point_is_identity_var(p))
    point_set_identity(r);
  else
    system->twice(r, p);
}

OUTLINE void point_add_var(const coordinates *system, point *r, const point *p, const point *q) {
  HOOK(system->unified ? OP_POINT_UNIFIED : OP_POINT_ADD);
  if (point_is_identity_var(p))
    point_copy(r, q);
  else if (point_is_identity_var(q))
    point_copy(r, p);
  else
    system->add(r, p, q);
}

OUTLINE void point_negate(const coordinates *system, point *r, const point *p) {
  HOOK(OP_POINT_NEGATE);
  system->negate(r, p);
}

#define MOST_POINTS 32

// Makes up to MOST_POINTS points affine with one inversion, and 3M for each after the first
// (Montgomery's trick). The identity stays as it is.
OUTLINE void points_to_affine_var(const coordinates *system, point *points, int count) {
  HOOK(OP_POINT_CONVERT);
  if (!system->normalize) return;
  point *finite[MOST_POINTS];
  fe products[MOST_POINTS]; // of the z of finite[0] to finite[i]
  int last = -1;
  for (point *p = points; p < points + count; p++) {
    if (point_is_identity_var(p)) continue;
    finite[++last] = p;
    if (last == 0)
      fe_copy(&products[0], &p->z);
    else
      fe_mul(&products[last], &products[last - 1], &p->z);
  }
  if (last < 0) return;

  fe inverse; // of products[i]
  fe_inverse_var(&inverse, &products[last]);
  for (int i = last; i > 0; i--) {
    fe z_inverse;
    fe_mul(&z_inverse, &inverse, &products[i - 1]);
    fe_mul(&inverse, &inverse, &finite[i]->z);
    system->normalize(finite[i], &z_inverse);
  }
  system->normalize(finite[0], &inverse);
  for (int i = 0; i <= last; i++) fe_set_bit(&finite[i]->z, 1);
}
