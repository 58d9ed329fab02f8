/** What TypeScript and the lab's modules must agree on. The build gives C the same numbers. */

/** What one step does to the registers r, a and b. In C, STEP_END and so on. */
export const stepKinds = [
  'end',
  'test', // the routine passes only if a is zero (k = 1), or is not (k = 0)
  'copy',
  'add',
  'mul',
  'sqr',
  'invert',
  // Over a prime field:
  'sub',
  'scale', // r = k·a
  'shrink', // r = a with magnitude 1, where a has magnitude k
  'mul-pair', // this product and that of the next step, one in each lane
  'sqr-pair',
  // Over a binary field:
  'divide',
  'prepare', // factor k = a, made ready for products
  'mul-prepared', // r = a times factor k
  // Several steps of a prime field in one:
  'add-scaled', // r = a + k·b
  'add-and-shrink', // the same, which must have a magnitude of at most 4, shrunk
] as const

export type StepKind = (typeof stepKinds)[number]

export const STEP_BYTES = 8

/**
 * The first registers form slots of one point each. Routines read p and q and write r, and a ladder
 * step s too. The last two hold the point that is multiplied, lifted and as x and y.
 */
export const slots = ['p', 'q', 'r', 's', 'base', 'affine-base'] as const

export type Slot = (typeof slots)[number]

/** The routines of an image. routines.ts defines them. */
export const routineNames = [
  'double',
  'add',
  'step',
  'negate',
  'lift',
  'denominator',
  'to-affine',
  'recover',
  'identity',
  'are-equal',
  'are-opposite',
  'has-order-two',
  'opposite-of-base',
  'decode', // from a result to its x and y, which only a collapsed one needs
  'field', // a chain of field operations to time
  'prepare-base', // once for a point: tests it, lifts it, and prepares the lasting factors
] as const

export type RoutineName = (typeof routineNames)[number]

/** The notes of the journal. */
export const noteKinds = [
  // A point operation begins, and lasts until the next.
  'double',
  'add',
  'step',
  'negate',
  'lift',
  'convert',
  'scan', // preparation is over, and the scalar decides what follows
  'routine', // routine `first` ran, and `flag` says whether it passed
  'product', // these two are the arithmetic of a shared inversion
  'inversion',
  'result', // a point that came from points `first` and `second`; `flag` marks the identity
  'failed',
] as const

export type NoteKind = (typeof noteKinds)[number]

/** Results are numbered from 2. Number 0 is no point, and 1 is the point that is multiplied. */
export const FIRST_RESULT = 2

export const listeningLevels = ['not', 'without-values', 'with-values'] as const

/** What a module can do over and over. */
export const repeatables = ['field', 'double', 'add', 'step', 'convert'] as const

export type Repeatable = (typeof repeatables)[number]

/** The room in a module. Memory that is not used is never touched, and costs nothing. */
export const room = {
  MOST_STEPS: 131072,
  MOST_REGISTERS: 16384,
  MOST_FACTORS: 64,
  MOST_VARIABLES: 8,
} as const

/** A scalar may be one byte longer than a field element. */
export const scalarBytes = (fieldBytes: number): number => fieldBytes + 1
