// Comes after a lab entry. The lab branches on its data, so no one run stands for all. Instead this
// looks for one bound on every coordinate that each operation keeps, along each of its branches.
// By induction that bound then holds in every algorithm, for every scalar.
#pragma once

#define COORDINATES_PER_POINT ((int)(sizeof(point) / sizeof(fe)))

static fe invariant;
static bool invariant_grew;

INLINE void admit_element(const fe *a) {
  EACH_WORD (i) invariant_grew |= widen(&invariant.word[i], a->word[i]);
}

typedef enum { TWICE, ADD, NEGATE, LIFT, TO_AFFINE, READ_AND_WRITE, FIELD, STEP_KINDS } step_kind;

INLINE void take_step(const coordinates *system, step_kind kind) {
  point points[3];
  fe *elements = (fe *)points;
  for (int i = 0; i < 3 * COORDINATES_PER_POINT; i++)
    EACH_WORD (w) elements[i].word[w] = hull(invariant.word[w], invariant.word[w]);

  switch (kind) {
  case TWICE:
    point_double_var(system, &points[0], &points[1]);
    break;
  case ADD:
    point_add_var(system, &points[0], &points[1], &points[2]);
    break;
  case NEGATE:
    point_negate(system, &points[0], &points[1]);
    break;
  case LIFT:
    point_lift(system, &points[0], &points[1]);
    break;
  case TO_AFFINE:
    points_to_affine_var(system, points, 2);
    break;
  case READ_AND_WRITE:
    is_on_curve_var(&points[0]);
    fe_write(mailbox.x, &points[0].x);
    fe_read(&points[0].x, mailbox.x);
    point_set_identity(&points[1]);
    break;
  default: // the links of the longer chains in points_to_affine_var
    fe_mul(&points[0].x, &points[1].x, &points[1].y);
    fe_inverse_var(&points[0].y, &points[1].z);
  }
  for (int i = 0; i < 3 * COORDINATES_PER_POINT; i++) admit_element(&elements[i]);
}

INLINE void take_every_branch(const coordinates *system, step_kind kind) {
  int most_answers = 0;
  for (uint32_t answers = 0; answers < 1u << most_answers; answers++) {
    bounds_answer(answers);
    take_step(system, kind);
    if (answers_given > most_answers) most_answers = answers_given;
  }
}

// Applies every operation of every system to the bound so far, and tells whether it grew.
EXPORT(bounds_lab_round) bool bounds_lab_round(int inversion) {
  chosen_inversion = inversion;
  invariant_grew = false;
  for (size_t i = 0; i < sizeof SYSTEMS / sizeof *SYSTEMS; i++) {
    const coordinates *system = SYSTEMS[i];
    if (!system) continue;
    if (system->step || system->admit) refute("this check knows every kind of operation", 0, 0);
    for (step_kind kind = 0; kind < STEP_KINDS; kind++) take_every_branch(system, kind);
  }
  return invariant_grew;
}

// Leaves the bound in all that `repeat` and `store` work on.
EXPORT(bounds_lab_assume) void bounds_lab_assume(void) {
  point *held[] = {&base, &result, &p, &q};
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < COORDINATES_PER_POINT; j++) ((fe *)held[i])[j] = invariant;
}
