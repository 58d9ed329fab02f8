/** Reads what wasm/lab/journal.h noted as a list of point operations. */
import type { FieldOperation, PointOperation, TraceStep } from '../trace.js'
import type { Note } from './abi.js'
import { FIRST_RESULT, type RoutineName, routineNames } from './layout.js'
import type { Routines } from './routines.js'

/** A point that an operation gave. It is the sum of two others, or the negative of the first. */
export interface Result {
  readonly number: number
  readonly operands: readonly [number, number]
  readonly isIdentity: boolean
}

export interface Performed extends TraceStep {
  /** One point, but two for a ladder step, and all of a table that is made affine. */
  readonly results: readonly Result[]
  /** Whether its formula failed, on operands that the machine does not deal with. */
  readonly hasFailed: boolean
  /** Whether it only took the base point over as it is. Traces leave that out. */
  readonly isIdle: boolean
}

export function readJournal(
  notes: readonly Note[],
  { operations, traits, untilEqual }: Routines,
  isUnified: boolean,
): Performed[] {
  const start = (operation: PointOperation, phase: TraceStep['phase'], isIdle = false) => ({
    operation,
    phase,
    field: [] as FieldOperation[],
    results: [] as Result[],
    hasFailed: false,
    isIdle,
  })
  const performed: Performed[] = []
  let phase: TraceStep['phase'] = 'prepare'
  let current = start('convert', phase)
  let number = FIRST_RESULT
  let hasJustFailedToAdd = false

  /**
   * Tests for exceptional operands are outside the counts. An affine formula that would divide by
   * zero stands for such a test, and so does taking a projective ladder step again in halves.
   */
  const counts = (routine: RoutineName, hasPassed: boolean) =>
    traits.isAffine ? hasPassed : current.operation !== 'step' || routine === 'step'

  for (const { kind, first, second, flag } of notes) {
    switch (kind) {
      case 'scan':
        phase = 'scan'
        break
      case 'routine': {
        const routine = routineNames[first] as RoutineName
        // An addition that turned into a doubling counts up to where a test could have told.
        if (routine === 'double' && hasJustFailedToAdd && !traits.isAffine)
          current.field.splice(untilEqual())
        hasJustFailedToAdd = routine === 'add' && traits.hasY && !flag
        if (counts(routine, flag)) current.field.push(...(operations[routine] ?? []))
        break
      }
      case 'product':
      case 'inversion':
        current.field.push(kind === 'product' ? 'mul' : 'inv')
        break
      case 'result':
        hasJustFailedToAdd = false
        current.results.push({ number: number++, operands: [first, second], isIdentity: flag })
        break
      case 'failed':
        current.hasFailed = true
        break
      case 'lift':
        current = start('convert', phase, operations.lift?.length === 0)
        performed.push(current)
        break
      default:
        if (kind === 'convert' && phase === 'scan') phase = 'finish'
        current = start(
          isUnified && (kind === 'double' || kind === 'add') ? 'unified' : kind,
          phase,
        )
        performed.push(current)
    }
  }
  return performed
}
