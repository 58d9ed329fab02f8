/** What TypeScript and the counting builds must agree on. In C, these are OP_MUL and so on. */
export const hooks = [
  'mul',
  'sqr',
  'mul-constant', // by a constant of the curve
  'invert',
  'end', // of an inversion
] as const

export type Hook = (typeof hooks)[number]
