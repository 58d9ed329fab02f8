/** Coordinate systems made of a user's formulas. */
import type { CoordinateSystem } from '../../catalog/coordinates.js'
import { codedError } from '../../errors.js'
import { assertOptions, badOption } from '../../options.js'
import { isFormula } from './formula/parse.js'
import { operandsOf, pruned } from './formula/program.js'
import type { Formula, FormulaOperation } from './formula/types.js'
import { type DefinedCoordinates, markDefined } from './systems.js'

export interface CoordinatesOptions {
  /** What ids call the system. */
  readonly name: string
  /** An addition. It is mixed if it assumes Z2 = 1. In a system without y, it is differential. */
  readonly add?: Formula | undefined
  /** Without it the addition doubles too, which only a unified or a complete one can. */
  readonly double?: Formula | undefined
  /** A ladder step on x alone, in place of the other two. */
  readonly step?: Formula | undefined
}

const unsuitable = (message: string) => codedError('unsuitable-formula', message, RangeError)

function checked(role: string, given: unknown, operations: FormulaOperation[], mayLift?: number) {
  if (!isFormula(given)) {
    throw codedError('wrong-type', `${role} must be a formula from parseFormula.`, TypeError)
  }
  if (!operations.includes(given.operation)) {
    const wanted = operations.join(' or ')
    throw unsuitable(`${role} must have the operation ${wanted}, and this has ${given.operation}.`)
  }
  const lifted = given.lifted.find((number) => number !== mayLift)
  if (given.sharedScale || lifted !== undefined) {
    const assumed = given.sharedScale ? 'its points share a scale' : `point ${lifted} is affine`
    throw unsuitable(
      `The formula for ${role} assumes that ${assumed}, which a scalar multiplication cannot ` +
        'keep up. checkFormula and scheduleFormula take it as it is.',
    )
  }
  return given
}

/** A ladder starts with the doubling in its step, and so before there is a second point. */
function assertDoublesAlone(step: Formula): void {
  const doubled = Object.entries(step.outputs).filter(([name]) => name.endsWith('4'))
  const { values, outputs } = pruned({ values: step.values, outputs: Object.fromEntries(doubled) })
  const stray = [...values.flatMap(operandsOf), ...Object.values(outputs)]
    .map((place) => values[place])
    .find((value) => value?.op === 'input' && !value.name.endsWith('2'))
  if (stray) throw unsuitable(`The step must double point 2 by itself, but uses ${stray.name}.`)
}

function formulasOf({ add, double, step }: CoordinatesOptions): DefinedCoordinates['formulas'] {
  if ((step === undefined) === (add === undefined) || (step && double)) {
    const message = 'A coordinate system takes add and double, or else step alone.'
    throw codedError('invalid-option', message, RangeError)
  }
  if (step !== undefined) {
    assertDoublesAlone(checked('step', step, ['ladder-step'], 1))
    return { step }
  }
  const isDifferential = add?.operation === 'differential-add'
  const addition = checked('add', add, ['add', 'differential-add'], isDifferential ? 1 : 2)
  if (double === undefined || double === add) {
    if (!isDifferential && addition.lifted.length === 0) return { add }
    throw unsuitable('A mixed or differential addition cannot double. Give double as well.')
  }
  const { system } = checked('double', double, ['double'])
  if (system.signature === addition.system.signature) return { add, double }
  const [first, second] = [addition.system, system].map(({ name, form }) => `${form} ${name}`)
  throw unsuitable(
    first === second
      ? `add and double must describe the ${first} system in the same words.`
      : `add and double must share a system, but one is for ${first} and one for ${second}.`,
  )
}

/** A system for `getVariant`, `getOperation` and `scheduleFormula`. Nothing is registered. */
export function defineCoordinates(options: CoordinatesOptions): DefinedCoordinates {
  assertOptions(options, ['name', 'add', 'double', 'step'])
  const { name } = options
  if (
    typeof name !== 'string' ||
    !/^[^/*\p{C}]{1,100}$/u.test(name) ||
    /^\s*(field)?\s*$/i.test(name)
  ) {
    throw badOption('name', 'up to 100 characters without / or *, and other than "field"', name)
  }
  const formulas = Object.freeze(formulasOf(options))
  const { system, form, lifted } = (formulas.step ?? formulas.add) as Formula
  const addition = !system.hasY ? 'differential' : lifted.length > 0 ? 'mixed' : 'full'
  const coordinates: CoordinateSystem = {
    name,
    description: `${system.name} coordinates with the formulas ${name}`,
    families: Object.freeze([form === 'weierstrass' ? 'prime' : form]),
    addition,
    ...(!system.denominator && { affine: true }),
    ...(system.hasY && !formulas.double && { unified: true }),
  }
  return markDefined(Object.freeze({ ...coordinates, formulas }))
}
