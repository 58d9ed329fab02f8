/** Which combinations exist, and why the others do not. This needs no WebAssembly. */
import {
  type Algorithm,
  algorithms,
  type Inversion,
  inversions,
  type OperationName,
} from '../../catalog/algorithms.js'
import { type CoordinateSystem, coordinateSystems } from '../../catalog/coordinates.js'
import { codedError } from '../../errors.js'
import { typeName } from '../../runtime/bytes.js'
import { curveOf, findCurve, labCurves } from './curves/built-in.js'
import type { LabCurve } from './curves/types.js'
import { unmetAssumption } from './formula/bind.js'
import type { Lanes } from './machine/modules.js'
import { isDefined, ownFormulas } from './systems.js'

/** The curves and systems that names can stand for. */
export interface Library {
  readonly curves: readonly LabCurve[]
  readonly systems: readonly CoordinateSystem[]
}

export const builtInLibrary: Library = { curves: labCurves, systems: coordinateSystems }

/** The parts of a scalar multiplication. */
export interface VariantPlan {
  readonly curve: LabCurve
  readonly coordinates: CoordinateSystem
  readonly algorithm: Algorithm
  readonly inversion: Inversion
  readonly lanes: Lanes
}

/** The parts of a single operation. One in the field has no coordinates; few have an inversion. */
export interface OperationPlan {
  readonly curve: LabCurve
  readonly coordinates?: CoordinateSystem | undefined
  readonly operation: OperationName
  readonly inversion?: Inversion | undefined
  readonly lanes: Lanes
}

export const TWO_LANES = '2-lanes'

export function idOf(plan: VariantPlan | OperationPlan): string {
  const { curve, coordinates, inversion, lanes } = plan
  const work = 'algorithm' in plan ? plan.algorithm.name : plan.operation
  return [curve.name, coordinates?.name ?? 'field', work, inversion?.name, lanes === 2 && TWO_LANES]
    .filter(Boolean)
    .join('/')
}

const operationWords: Record<OperationName, string> = {
  mul: 'A product',
  sqr: 'A square',
  invert: 'An inversion',
  double: 'A doubling',
  add: 'An addition',
  step: 'A ladder step',
  convert: 'The conversion of a result',
}

export function descriptionOf(plan: VariantPlan | OperationPlan): string {
  const { coordinates, inversion, lanes } = plan
  const work = 'algorithm' in plan ? plan.algorithm.description : operationWords[plan.operation]
  return (
    `${work} in ${coordinates?.description ?? 'the field'}` +
    (inversion ? `, by ${inversion.description}` : '') +
    (lanes === 2 ? ', on two lanes' : '')
  )
}

const namesOf = (records: readonly { name: string }[]) => records.map(({ name }) => name).join(', ')

const sameName = (first: string, second: string) => first.toLowerCase() === second.toLowerCase()

/** The record with this name, in any letter case, or an error that lists the names. */
export function named<Named extends { readonly name: string }>(
  what: string,
  records: readonly Named[],
  name: unknown,
): Named {
  if (typeof name !== 'string') {
    throw codedError('wrong-type', `The ${what} must be a name, not ${typeName(name)}.`, TypeError)
  }
  const found = records.find((record) => sameName(record.name, name))
  if (found) return found
  const message = `The lab has no ${what} ${JSON.stringify(name)}. It has ${namesOf(records)}.`
  throw codedError('unknown-name', message, RangeError)
}

/** A defined curve's name goes before a built-in curve's alias. */
export function curveIn({ curves }: Library, given: string | LabCurve): LabCurve {
  if (typeof given !== 'string') return curveOf(given)
  const found = curves.find(({ name }) => sameName(name, given)) ?? findCurve(given)
  return found ?? named('curve', curves, given)
}

export function systemIn({ systems }: Library, given: string | CoordinateSystem): CoordinateSystem {
  if (isDefined(given) || systems.includes(given as CoordinateSystem))
    return given as CoordinateSystem
  if (typeof given === 'string') return named('coordinate system', systems, given)
  const message = `The coordinates must be a name, or come from defineCoordinates, not ${typeName(given)}.`
  throw codedError('wrong-type', message, TypeError)
}

/** An id's parts without `/2-lanes`. The first is the curve's name, which may hold a slash. */
export function splitId(id: string, { curves }: Library): { parts: string[]; lanes: Lanes } {
  const curve = curves.findLast(({ name }) => sameName(id.slice(0, name.length + 1), `${name}/`))
  const parts = curve ? [curve.name, ...id.slice(curve.name.length + 1).split('/')] : id.split('/')
  const isPaired = sameName(parts.at(-1) ?? '', TWO_LANES)
  return isPaired ? { parts: parts.slice(0, -1), lanes: 2 } : { parts, lanes: 1 }
}

/** The plan that an id names, whether or not it is offered. */
export function parseVariantId(id: string, library: Library): VariantPlan {
  if (typeof id !== 'string') {
    throw codedError('wrong-type', `A variant's id is a string, not ${typeName(id)}.`, TypeError)
  }
  const { parts, lanes } = splitId(id, library)
  const [curve = '', coordinates = '', algorithm, inversion] = parts
  if (parts.length !== 4) {
    const message =
      `${JSON.stringify(id)} is no variant's id. An id is curve/coordinates/algorithm/inversion, ` +
      `such as P-256/jacobian/naf/fermat, and may end in /${TWO_LANES}.`
    throw codedError('unknown-name', message, RangeError)
  }
  return {
    curve: curveIn(library, curve),
    coordinates: systemIn(library, coordinates),
    algorithm: named('algorithm', algorithms, algorithm),
    inversion: named('inversion', inversions, inversion),
    lanes,
  }
}

const fitting = <Part extends CoordinateSystem | Inversion>(
  parts: readonly Part[],
  { family }: LabCurve,
) => parts.filter(({ families }) => families.includes(family))

/** The constant-time inversion of the curve's field, which the exchange uses too. */
export const usualInversion = ({ form }: LabCurve): Inversion =>
  named('inversion', inversions, form === 'binary' ? 'itoh-tsujii' : 'safegcd')

const familyWords = {
  prime: 'a prime Weierstrass',
  montgomery: 'a Montgomery',
  edwards: 'an Edwards',
  binary: 'a binary',
}

const kindOf = ({ name, family }: LabCurve) => `${name} is ${familyWords[family]} curve`

/** Why a system does not serve a curve, or undefined if it does. */
export function systemRefusal(curve: LabCurve, coordinates: CoordinateSystem): string | undefined {
  const { name, families } = coordinates
  if (!families.includes(curve.family)) {
    const others = namesOf(fitting(coordinateSystems, curve))
    return `${kindOf(curve)}, which has no ${name} coordinates. It has ${others}.`
  }
  if (
    !isDefined(coordinates) &&
    name === 'collapsed' &&
    (curve.fieldBits % 2 === 0 || curve.order === 2n)
  ) {
    return `Points collapse only if the field's degree and their order are odd, unlike on ${curve.name}.`
  }
  return ownFormulas(coordinates)
    .map((formula) => unmetAssumption(formula, curve))
    .find(Boolean)
}

/** Why the curve's field has not this inversion or these lanes, or undefined if it has. */
export function fieldRefusal({
  curve,
  inversion,
  lanes,
}: VariantPlan | OperationPlan): string | undefined {
  if (inversion && !inversion.families.includes(curve.family)) {
    const others = namesOf(fitting(inversions, curve))
    return `${kindOf(curve)}, and ${inversion.name} does not invert in its field. These do: ${others}.`
  }
  return lanes === 2 && curve.form === 'binary'
    ? `${kindOf(curve)}, and two lanes need a prime field.`
    : undefined
}

function algorithmRefusal({ curve, coordinates, algorithm }: VariantPlan): string | undefined {
  const isLadder = algorithm.method === 'ladder'
  if (coordinates.addition === 'differential' && !isLadder) {
    return (
      `${coordinates.name} has no y, so it adds only points whose difference is known. ` +
      'Only the ladder keeps one.'
    )
  }
  if (coordinates.addition === 'mixed' && isLadder) {
    const others = fitting(coordinateSystems, curve).filter(({ addition }) => addition !== 'mixed')
    return (
      `The addition of ${coordinates.name} is mixed: it needs an affine operand, and neither ` +
      `point of the ladder is one. These have a ladder: ${namesOf(others)}.`
    )
  }
  return undefined
}

/** Why a combination is not offered, or undefined if it is. */
export const refusal = (plan: VariantPlan): string | undefined =>
  systemRefusal(plan.curve, plan.coordinates) ?? fieldRefusal(plan) ?? algorithmRefusal(plan)

const serving = (curve: LabCurve, systems: readonly CoordinateSystem[]) =>
  fitting(systems, curve).filter((coordinates) => !systemRefusal(curve, coordinates))

/** The variants of a curve on one lane. */
export const variantPlans = (curve: LabCurve, systems = builtInLibrary.systems): VariantPlan[] =>
  serving(curve, systems)
    .flatMap((coordinates) =>
      algorithms.flatMap((algorithm) =>
        fitting(inversions, curve).map(
          (inversion): VariantPlan => ({ curve, coordinates, algorithm, inversion, lanes: 1 }),
        ),
      ),
    )
    .filter((plan) => !algorithmRefusal(plan))

/** The operations of one system on one lane, or without a system, those of the field. */
export function operationsIn(curve: LabCurve, coordinates?: CoordinateSystem): OperationPlan[] {
  const operationsOf = ({ addition, affine }: CoordinateSystem): OperationName[] => {
    if (addition === 'differential') return ['step', 'convert']
    return affine ? ['double', 'add'] : ['double', 'add', 'convert']
  }
  const operations = coordinates
    ? operationsOf(coordinates)
    : (['mul', 'sqr', 'add', 'invert'] as const)
  return operations.flatMap((operation) => {
    const inverts =
      operation === 'invert' ||
      operation === 'convert' ||
      coordinates?.affine ||
      ownFormulas(coordinates).some(({ cost }) => cost.inv > 0)
    return (inverts ? fitting(inversions, curve) : [undefined]).map(
      (inversion): OperationPlan => ({ curve, coordinates, operation, inversion, lanes: 1 }),
    )
  })
}

export const operationPlans = (
  curve: LabCurve,
  systems = builtInLibrary.systems,
): OperationPlan[] =>
  [undefined, ...serving(curve, systems)].flatMap((coordinates) => operationsIn(curve, coordinates))
