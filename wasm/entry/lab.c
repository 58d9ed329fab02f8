// What crosses between a lab module and src/study/lab/machine/abi.ts. A module serves one field, or
// one size of field, and knows no curve.
//
// The caller writes an image, sets its constants, writes a point and calls `prepare`. It then calls
// `multiply`, or `begin` and `repeat`, as often as it likes, and `store` to read the last result.
// Reading and writing bytes is thus outside all counts and timings. Nothing here is secret.
#include "lab/multiply/always.h"
#include "lab/multiply/binary.h"
#include "lab/multiply/ladder.h"
#include "lab/multiply/window.h"
#include "lab/multiply/wnaf.h"

#include "entry/chosen_field.h"
#include "entry/stack.h"

// The memory that the files of lab/ declare and describe.
system_image image;
int chosen_inversion;
fe registers[MOST_REGISTERS];
#if FIELD_IS_BINARY
fe_factor factors[MOST_FACTORS];
#endif
bool has_failed;
point table[MOST_POINTS];
uint32_t tally[OP_KINDS];
note_list journal;
uint8_t journal_values[MOST_RESULTS][MOST_VARIABLES][FIELD_BYTES];

static struct {
  uint8_t x[FIELD_BYTES], y[FIELD_BYTES]; // big-endian field elements
  scalar k;
} mailbox;

static point base;   // affine
static point result; // affine
static point p, q;   // what `repeat` works on

EXPORT(mailbox_address) void *mailbox_address(void) { return &mailbox; }
EXPORT(image_address) void *image_address(void) { return &image; }
EXPORT(journal_address) void *journal_address(void) { return &journal; }
EXPORT(values_address) void *values_address(void) { return journal_values; }

// Sets a register to the mailbox's x.
EXPORT(set_register) void set_register(int index) { fe_read(&registers[index], mailbox.x); }

// Takes the point in the mailbox as the base, and tells whether it is on the curve and the system
// can hold it.
EXPORT(prepare) bool prepare(int inversion) {
  chosen_inversion = inversion;
  journal.listening = LISTEN_NOT;
  fe_read(&base.variables[0], mailbox.x);
  fe_read(&base.variables[1], mailbox.y);
  put_affine(SLOT_AFFINE_BASE, &base);
  return run_var(ROUTINE_PREPARE_BASE);
}

// Empties the journal, and says how much it is to keep from now on.
EXPORT(listen) void listen(int how) {
  journal.listening = how;
  journal.length = 0;
  journal.results = FIRST_RESULT;
}

// result = k·base. Tells whether the formulas gave it.
EXPORT(multiply) bool multiply(int method, int width) {
  const scalar *k = &mailbox.k;
  has_failed = false;
  if (scalar_length_var(k) == 0)
    point_set_identity(&result);
  else if (method == METHOD_BINARY)
    multiply_binary_var(&result, k, &base);
  else if (method == METHOD_ALWAYS)
    multiply_always_var(&result, k, &base);
  else if (method == METHOD_WNAF)
    multiply_wnaf_var(&result, k, &base, width);
  else if (method == METHOD_WINDOW)
    multiply_window_var(&result, k, &base, width);
  else
    multiply_ladder_var(&result, k, &base);
  return !has_failed;
}

// Writes the result to the mailbox, unless it is the identity, and tells whether it did.
EXPORT(store) bool store(void) {
  if (result.is_identity) return false;
  put_affine(SLOT_P, &result);
  run_var(ROUTINE_DECODE);
  fe_write(mailbox.x, &slot(SLOT_R)[0]);
  fe_write(mailbox.y, &slot(SLOT_R)[1]);
  return true;
}

// result = q = base and p = 2·base; where the system has no y, p = 2·base and q = 3·base.
EXPORT(begin) void begin(void) {
  has_failed = false;
  put_affine(SLOT_R, &base);
  take_affine(&result);
  ladder_start_var(&q, &p, &base);
  if (image.has_y) return;
  point_step_var(&q, &p);
  point_swap(&p, &q, mask_if_odd(1));
}

// Each operation takes the result of the last, so that they cannot overlap and their data varies.
// Field operations work on result, and point operations on p, which a conversion puts in result.
// Tells whether the formulas have given every result since `begin`.
EXPORT(repeat) bool repeat(int which, int times) {
  while (times-- > 0) {
    switch (which) {
    case REPEAT_FIELD:
      put_affine(SLOT_P, &result);
      run_var(ROUTINE_FIELD);
      take_affine(&result);
      break;
    case REPEAT_DOUBLE:
      point_double_var(&p, &p);
      break;
    case REPEAT_ADD:
      point_add_var(&p, &p, &q);
      break;
    case REPEAT_STEP:
      point_step_var(&p, &q);
      break;
    case REPEAT_CONVERT:
      point_copy(&result, &p);
      ladder_finish_var(&result, &q);
      break;
    }
  }
  return !has_failed;
}

// Inverts once, and returns the address of the numbers of products and of squares that it took.
EXPORT(tally_inversion) void *tally_inversion(int inversion) {
  fe element;
  fe_load(&element, FE_ONE);
  tally[OP_MUL] = tally[OP_SQR] = 0;
  fe_inverse_var(&element, &element, inversion);
  return tally;
}

EXPORT(wipe) void wipe_all(void) { reset_stack_pointer(); }
