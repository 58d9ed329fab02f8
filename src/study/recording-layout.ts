/** What TypeScript and the counting builds must agree on. The build gives C the same numbers. */

/** In C, OP_MUL and so on. */
export const hooks = [
  'mul',
  'sqr',
  'mul-constant', // by a constant of the curve
  'mul-by-a', // the same, kept apart for models in which a = 1 is free
  'add', // a sum, a difference or a small multiple
  'move', // a copy or a change of representation: no arithmetic, but data flows
  'invert',
  'divide',
  'end', // of an inversion or a division
  // A point operation lasts until the next begins.
  'point-double',
  'point-add',
  'point-unified',
  'point-negate',
  'point-convert',
  'ladder-step',
  'scan', // preparation is over, and the scalar decides what follows
] as const

export type Hook = (typeof hooks)[number]

/** An event is its hook, and the addresses of its result and its two operands. */
export const TRACE_EVENT_WORDS = 4
