/** Users' curves and formulas as plain data, which can be sent to another process or to a worker. */
import { coordinateSystems } from '../../catalog/coordinates.js'
import { codedError } from '../../errors.js'
import { assertOptions, badOption } from '../../options.js'
import { defineCoordinates } from './coordinates.js'
import { labCurves } from './curves/built-in.js'
import { isCurve } from './curves/curve.js'
import { defineCurve } from './curves/define.js'
import type { CurveRecord, LabCurve } from './curves/types.js'
import { isFormula, parseFormula } from './formula/parse.js'
import type { Formula, FormulaOperation } from './formula/types.js'
import type { Library } from './matrix.js'

/** With these, ids may name more curves and systems. Formulas with one `name` make a system. */
export interface Definitions {
  readonly curves?: readonly (CurveRecord | LabCurve)[] | undefined
  /** Each a text that states its own form, system and operation, as a formula's `text` does. */
  readonly formulas?: readonly (string | Formula)[] | undefined
}

const roles: Record<FormulaOperation, 'add' | 'double' | 'step' | undefined> = {
  add: 'add',
  'differential-add': 'add',
  double: 'double',
  'ladder-step': 'step',
  triple: undefined,
}

function systemFrom(name: string, formulas: readonly Formula[]) {
  const parts: Partial<Record<'add' | 'double' | 'step', Formula>> = {}
  const refuse = (reason: string) =>
    codedError(
      'unsuitable-formula',
      `The formulas named ${name} make no system: ${reason}`,
      RangeError,
    )
  for (const formula of formulas) {
    const role = roles[formula.operation]
    if (!role) throw refuse('no algorithm of the lab triples.')
    if (parts[role]) throw refuse(`two of them ${role}. Give each system a name line of its own.`)
    parts[role] = formula
  }
  if (parts.step ? formulas.length > 1 : !parts.add) {
    throw refuse('that takes an addition and a doubling with one name, or a ladder step alone.')
  }
  return defineCoordinates({ name, ...parts })
}

function assertDistinct(what: string, records: readonly { name: string }[]): void {
  const names = records.map(({ name }) => name.toLowerCase())
  const twin = records.find((_, index) => names.indexOf(names[index] as string) < index)
  if (!twin) return
  const message = `There is already a ${what} named ${JSON.stringify(twin.name)}. Give yours another name.`
  throw codedError('name-taken', message, RangeError)
}

/** The built-in curves and systems, and then the defined ones. */
export function libraryOf(definitions: Definitions = {}): Library {
  assertOptions(definitions, ['curves', 'formulas'])
  const { curves = [], formulas = [] } = definitions
  for (const [name, list] of Object.entries({ curves, formulas })) {
    if (!Array.isArray(list)) throw badOption(name, 'an array', list)
  }
  const parsed = formulas.map((each) => (isFormula(each) ? each : parseFormula(each)))
  const systems = [...new Set(parsed.map(({ name }) => name))].map((name) =>
    systemFrom(
      name,
      parsed.filter((formula) => formula.name === name),
    ),
  )
  const library = {
    curves: [...labCurves, ...curves.map((each) => (isCurve(each) ? each : defineCurve(each)))],
    systems: [...coordinateSystems, ...systems],
  }
  assertDistinct('curve', library.curves)
  assertDistinct('coordinate system', library.systems)
  return library
}
