// What a multiplication did, for whoever listens: its point operations, the routines that each ran,
// and the points that each gave. src/study/lab/machine/journal.ts reads it.
#pragma once

#include "lab/machine.h"

// A bit of the scalar takes at most two point operations and a dozen notes. The rest is for tables.
#define MOST_NOTES (12 * 8 * SCALAR_BYTES + 1024)
#define MOST_RESULTS (2 * 8 * SCALAR_BYTES + 128)

typedef struct {
  uint16_t kind; // a NOTE_*, which says what the others mean
  uint16_t first, second, flag;
} note;

typedef struct {
  uint32_t listening; // a LISTEN_*
  uint32_t length, results;
  note notes[MOST_NOTES];
} note_list;

extern note_list journal;
extern uint8_t journal_values[MOST_RESULTS][MOST_VARIABLES][FIELD_BYTES];

OUTLINE void write_note(int kind, int first, int second, bool flag) {
  if (journal.length == MOST_NOTES) __builtin_trap();
  journal.notes[journal.length++] = (note){kind, first, second, flag};
}

INLINE void take_note(int kind, int first, int second, bool flag) {
  if (journal.listening) write_note(kind, first, second, flag);
}

// Notes something that has no details.
INLINE void announce(int kind) { take_note(kind, 0, 0, false); }

// Notes a point that is the sum of two earlier ones, by their numbers, and returns its own.
OUTLINE int note_result(const fe *variables, bool is_identity, int first, int second) {
  if (journal.results == MOST_RESULTS) __builtin_trap();
  write_note(NOTE_RESULT, first, second, is_identity);
  if (journal.listening == LISTEN_WITH_VALUES) {
    for (int i = 0; i < MOST_VARIABLES; i++)
      fe_write(journal_values[journal.results][i], &variables[i]);
  }
  return journal.results++;
}
