/** Makes a coordinate system of the visitor's formula, so that it can multiply. */

import {
  builtInTexts,
  checkFormula,
  coordinateSystems,
  type DefinedCoordinates,
  defineCoordinates,
  explainRefusal,
  type Formula,
  type LabCurve,
  parseFormula,
} from 'curvewatt/lab'
import { withName } from '../formula/naming.js'
import { type CurveChoice, curveOf } from './curves.js'
import { remembered } from './remembered.js'

/** The formula, and the one that goes with it, which may be empty. */
export type Texts = readonly [first: string, second: string]

export const formulaOf = remembered((text: string) => parseFormula(text))

export const verdictOf = remembered((text: string, curve: CurveChoice | undefined) =>
  checkFormula(formulaOf(text), curve === undefined ? undefined : curveOf(curve)),
)

export interface OwnSystem {
  readonly coordinates: DefinedCoordinates
  /** The algorithm that shows it at its best. */
  readonly algorithm: 'wnaf5' | 'ladder'
  /** The built-in system that lent the second formula. */
  readonly lender?: string
}

/** The formula's own name, made fit for an id and different from every built-in system's. */
function systemName({ name }: Formula): string {
  const plain = name.replace(/[/*\p{C}]/gu, '-').slice(0, 60)
  const taken = ['field', ...coordinateSystems.map((system) => system.name)]
  return taken.includes(plain.toLowerCase()) ? `my-${plain}` : plain
}

const roles = {
  add: 'add',
  'differential-add': 'add',
  double: 'double',
  'ladder-step': 'step',
  triple: undefined,
} as const

/** The name of a formula's place in a system. */
export function roleOf({ operation }: Formula) {
  const role = roles[operation]
  if (!role) throw new Error('No algorithm of the lab triples.')
  return role
}

function joined(formulas: readonly Formula[], name: string, curve: LabCurve): OwnSystem {
  const parts = formulas.map((formula) => [
    roleOf(formula),
    parseFormula(withName(formula.text, name)),
  ])
  if (new Set(formulas.map(roleOf)).size < formulas.length) {
    throw new Error('Both formulas do the same job. One must add, and the other double.')
  }
  const coordinates = defineCoordinates({ name, ...Object.fromEntries(parts) })
  const algorithm = coordinates.addition === 'differential' ? 'ladder' : 'wnaf5'
  const refusal = explainRefusal({ curve, coordinates, algorithm })
  if (refusal) throw new Error(refusal)
  return { coordinates, algorithm }
}

/** A ladder step does, and so does an addition that takes equal points. */
function standsAlone(text: string): boolean {
  const { operation, lifted } = formulaOf(text)
  if (operation !== 'add' || lifted.length > 0) return operation === 'ladder-step'
  return verdictOf(text, undefined).failsOn.every(({ kind }) => kind !== 'equal')
}

/** Where a second formula is needed and not given, the first built-in one that fits is taken. */
export function ownSystem([first, second]: Texts, curve: LabCurve): OwnSystem {
  const formula = formulaOf(first)
  const name = systemName(formula)
  if (second.trim()) return joined([formula, formulaOf(second)], name, curve)
  if (standsAlone(first)) return joined([formula], name, curve)
  const wanted = roleOf(formula) === 'add' ? 'double' : 'add'
  let refusal: unknown = new Error(
    `The lab has no ${wanted === 'add' ? 'addition' : 'doubling'} in ${formula.system.name} ` +
      'coordinates to go with it. Write one as the second formula.',
  )
  for (const { form, operation, text, coordinates: lender } of builtInTexts) {
    const partner = form === formula.form && operation === wanted ? parseFormula(text) : undefined
    if (partner?.system.name !== formula.system.name) continue
    try {
      return { ...joined([formula, partner], name, curve), lender }
    } catch (error) {
      refusal = error
    }
  }
  throw refusal
}
