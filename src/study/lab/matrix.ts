/** Which combinations exist, and why the others do not. This needs no WebAssembly. */
import {
  type Algorithm,
  algorithms,
  type Inversion,
  inversions,
  type OperationName,
} from '../../catalog/algorithms.js'
import { type CoordinateSystem, coordinateSystems } from '../../catalog/coordinates.js'
import { type LabCurve, labCurves } from '../../catalog/lab-curves.js'
import { findCurveName } from '../../catalog/names.js'
import { codedError } from '../../errors.js'
import { typeName } from '../../runtime/bytes.js'

/** The parts of a scalar multiplication. */
export interface VariantPlan {
  readonly id: string
  readonly description: string
  readonly curve: LabCurve
  readonly coordinates: CoordinateSystem
  readonly algorithm: Algorithm
  readonly inversion: Inversion
}

/** The parts of a single operation. One in the field has no coordinates; few have an inversion. */
export interface OperationPlan {
  readonly id: string
  readonly description: string
  readonly curve: LabCurve
  readonly coordinates?: CoordinateSystem
  readonly operation: OperationName
  readonly inversion?: Inversion
}

const namesOf = (records: readonly { name: string }[]) => records.map(({ name }) => name).join(', ')

/** The record with this name, in any letter case, or an error that lists the names. */
export function named<Named extends { readonly name: string }>(
  what: string,
  records: readonly Named[],
  name: unknown,
): Named {
  if (typeof name !== 'string') {
    throw codedError('wrong-type', `The ${what} must be a name, not ${typeName(name)}.`, TypeError)
  }
  const found = records.find((record) => record.name.toLowerCase() === name.toLowerCase())
  if (found) return found
  const message = `The lab has no ${what} ${JSON.stringify(name)}. It has ${namesOf(records)}.`
  throw codedError('unknown-name', message, RangeError)
}

/** A curve by its name or any alias. */
export function getCurve(name: string): LabCurve {
  const canonical = typeof name === 'string' ? findCurveName(name)?.name : undefined
  return labCurves.find((curve) => curve.name === canonical) ?? named('curve', labCurves, name)
}

const fitting = <Part extends CoordinateSystem | Inversion>(
  parts: readonly Part[],
  { family }: LabCurve,
) => parts.filter(({ families }) => families.includes(family))

export function planVariant(
  curve: LabCurve,
  coordinates: CoordinateSystem,
  algorithm: Algorithm,
  inversion: Inversion,
): VariantPlan {
  return {
    id: [curve, coordinates, algorithm, inversion].map(({ name }) => name).join('/'),
    description: `${algorithm.description} in ${coordinates.description}, by ${inversion.description}`,
    curve,
    coordinates,
    algorithm,
    inversion,
  }
}

/** The plan that an id names, whether or not it is offered. */
export function parseVariantId(id: string): VariantPlan {
  if (typeof id !== 'string') {
    throw codedError('wrong-type', `A variant's id is a string, not ${typeName(id)}.`, TypeError)
  }
  const [curve = '', coordinates, algorithm, inversion, ...rest] = id.split('/')
  if (inversion === undefined || rest.length > 0) {
    const message =
      `${JSON.stringify(id)} is no variant's id. An id is curve/coordinates/algorithm/inversion, ` +
      'such as P-256/jacobian/naf/fermat.'
    throw codedError('unknown-name', message, RangeError)
  }
  return planVariant(
    getCurve(curve),
    named('coordinate system', coordinateSystems, coordinates),
    named('algorithm', algorithms, algorithm),
    named('inversion', inversions, inversion),
  )
}

const familyWords = { prime: 'a prime Weierstrass', edwards: 'an Edwards', binary: 'a binary' }

/** Why a combination is not offered, or undefined if it is. */
export function refusal(plan: VariantPlan): string | undefined {
  const { curve, coordinates, algorithm, inversion } = plan
  const kind = `${curve.name} is ${familyWords[curve.family]} curve`
  const systems = fitting(coordinateSystems, curve)
  if (!systems.includes(coordinates)) {
    return `${kind}, which has no ${coordinates.name} coordinates. It has ${namesOf(systems)}.`
  }
  if (!inversion.families.includes(curve.family)) {
    const others = namesOf(fitting(inversions, curve))
    return `${kind}, and ${inversion.name} does not invert in its field. These do: ${others}.`
  }
  const isLadder = algorithm.method === 'ladder'
  if (coordinates.addition === 'differential' && !isLadder) {
    return (
      `${coordinates.name} has no y, so it adds only points whose difference is known. ` +
      'Only the ladder keeps one.'
    )
  }
  if (coordinates.addition === 'mixed' && isLadder) {
    const others = namesOf(systems.filter(({ addition }) => addition !== 'mixed'))
    return (
      `The addition of ${coordinates.name} is mixed: it needs an affine operand, and neither ` +
      `point of the ladder is one. These have a ladder: ${others}.`
    )
  }
  return undefined
}

/** Why `getVariant` would refuse this combination of known names, or undefined if it would not. */
export const explainRefusal = (id: string): string | undefined => refusal(parseVariantId(id))

export function variantPlans(curve: LabCurve): VariantPlan[] {
  return coordinateSystems
    .flatMap((coordinates) =>
      algorithms.flatMap((algorithm) =>
        inversions.map((inversion) => planVariant(curve, coordinates, algorithm, inversion)),
      ),
    )
    .filter((plan) => !refusal(plan))
}

const operationWords: Record<OperationName, string> = {
  mul: 'A product in the field',
  sqr: 'A square in the field',
  invert: 'An inversion in the field',
  double: 'A doubling',
  add: 'An addition',
  step: 'A ladder step',
  convert: 'The conversion of a result',
}

export function operationPlans(curve: LabCurve): OperationPlan[] {
  const plans = (operation: OperationName, coordinates?: CoordinateSystem): OperationPlan[] => {
    const inverts = operation === 'invert' || operation === 'convert' || coordinates?.affine
    return (inverts ? fitting(inversions, curve) : [undefined]).map((inversion) => ({
      id: [curve.name, coordinates?.name ?? 'field', operation, inversion?.name]
        .filter(Boolean)
        .join('/'),
      description:
        operationWords[operation] +
        (coordinates ? ` in ${coordinates.description}` : '') +
        (inversion ? `, by ${inversion.description}` : ''),
      curve,
      operation,
      ...(coordinates && { coordinates }),
      ...(inversion && { inversion }),
    }))
  }
  const operationsOf = ({ addition, affine }: CoordinateSystem): OperationName[] => {
    if (addition === 'differential') return ['step', 'convert']
    return affine ? ['double', 'add'] : ['double', 'add', 'convert']
  }
  return [
    ...(['mul', 'sqr', 'invert'] as const).flatMap((operation) => plans(operation)),
    ...fitting(coordinateSystems, curve).flatMap((coordinates) =>
      operationsOf(coordinates).flatMap((operation) => plans(operation, coordinates)),
    ),
  ]
}
