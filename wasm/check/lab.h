// Comes after the lab's entry, whose machine runs any list of steps that keeps its compiler's rules
// for magnitudes. This looks for one bound on the elements of magnitude 1 that every such step
// keeps. By induction it then holds for every formula, algorithm and scalar.
#pragma once

static fe unit; // the bound, which is the same on both sides of zero
static bool unit_grew;

enum { FIRST, SECOND, RESULT };

INLINE void admit(const fe *a) {
  EACH_WORD (i) {
    interval negated = between(-a->word[i].high, -a->word[i].low);
    unit_grew |= widen(&unit.word[i], hull(a->word[i], negated));
  }
}

// An element of magnitude m is a sum of m elements of magnitude 1, with either sign.
INLINE void assume(int index, int magnitude) {
  EACH_WORD (i) registers[index].word[i] = times(unit.word[i], exactly(magnitude));
}

// Runs one step of the machine on operands of magnitudes m and n. A paired product takes two.
INLINE const fe *take_step(int kind, int k, int m, int n) {
  assume(FIRST, m);
  assume(SECOND, n);
  bool is_pair = kind == STEP_MUL_PAIR || kind == STEP_SQR_PAIR;
  image.steps[0] = image.steps[1] = (step){kind, k, RESULT, FIRST, SECOND};
  image.steps[is_pair ? 2 : 1].kind = STEP_END;
  run_var(0);
  return &registers[RESULT];
}

INLINE void take_products(int m, int n) {
  admit(take_step(STEP_MUL, 0, m, n));
  if (m == n) admit(take_step(STEP_SQR, 0, m, m));
  if (FE_LANES == 2) admit(take_step(STEP_MUL_PAIR, 0, m, n));
  if (FE_LANES == 2 && m == n) admit(take_step(STEP_SQR_PAIR, 0, m, m));
}

// a + k·b, for b of magnitude n.
INLINE void take_scaled_sums(int k, int n, int most_sum, int most_shrunk) {
  take_step(STEP_ADD_SCALED, k, most_sum - k * n, n);
  if (k * n < most_shrunk) admit(take_step(STEP_ADD_AND_SHRINK, k, most_shrunk - k * n, n));
}

// Bounds cannot see that a short p leaves the upper limbs of a product empty. So a conversion rests
// on the reduction's own bound, |a|/R + p/2 for a·1, which is below any odd p as long as |a| < R.
INLINE void demand_below_r(int magnitude) {
  assume(FIRST, magnitude);
  interval with_lower_limbs = plus(registers[FIRST].word[TOP_LIMB], between(both(-4), both(4)));
  within(with_lower_limbs, RADIX, OF_LIMB, "a value is below R");
}

// Starts the bound again, for another prime.
EXPORT(bounds_lab_forget) void bounds_lab_forget(void) {
  for (int i = 0; i < TOP_LIMB; i++) unit.word[i] = between(both(-RADIX / 2), both(RADIX / 2));
  unit.word[TOP_LIMB] = exactly(0);
}

// Takes every kind of step at every magnitude that the rules allow: sums up to `most_sum`, or
// `most_shrunk` where one step also shrinks them, and operands whose magnitudes multiply to at most
// `most_product`. Tells whether the bound grew.
EXPORT(bounds_lab_round) bool bounds_lab_round(int most_sum, int most_shrunk, int most_product) {
  unit_grew = false;
  fe_read(&registers[RESULT], mailbox.x);
  admit(&registers[RESULT]);
  for (int m = 1; m <= most_sum; m++) {
    take_step(STEP_ADD, 0, m, most_sum - m);
    take_step(STEP_SUB, 0, m, most_sum - m);
    take_step(STEP_SCALE, most_sum / m, m, 0);
    for (int k = 1; k * m < most_sum; k++) take_scaled_sums(k, m, most_sum, most_shrunk);
    take_step(STEP_TEST, 0, m, 0);
    admit(take_step(STEP_SHRINK, m, m, 0));
    for (int n = m; n <= most_sum && m * n <= most_product; n++) take_products(m, n);
  }
  if (FIELD_IS_CHOSEN) demand_below_r(most_sum);

  // A power is a chain of the products above, so of the inversions only safegcd adds anything.
  chosen_inversion = INVERSION_SAFEGCD;
  admit(take_step(STEP_INVERT, 0, 1, 0));
  return unit_grew;
}

// Runs a compiled routine from two variables to two, and tells whether it leaves the bound.
EXPORT(bounds_lab_routine) bool bounds_lab_routine(int routine) {
  unit_grew = false;
  for (int i = 0; i < 2; i++) assume(SLOT_P * MOST_VARIABLES + i, 1);
  run_var(routine);
  for (int i = 0; i < 2; i++) admit(&slot(SLOT_R)[i]);
  return unit_grew;
}
