/** Finds variants and operations by id, or by their parts. */
import { algorithms, inversions, operationNames } from '../../catalog/algorithms.js'
import type { CoordinateSystem } from '../../catalog/coordinates.js'
import { codedError } from '../../errors.js'
import { assertOptions, oneOf } from '../../options.js'
import { typeName } from '../../runtime/bytes.js'
import { curveOf } from './curves/built-in.js'
import type { LabCurve } from './curves/types.js'
import { type Definitions, libraryOf } from './definitions.js'
import {
  curveIn,
  fieldRefusal,
  idOf,
  type Library,
  named,
  type OperationPlan,
  operationPlans,
  operationsIn,
  parseVariantId,
  refusal,
  splitId,
  systemIn,
  systemRefusal,
  usualInversion,
  type VariantPlan,
  variantPlans,
} from './matrix.js'
import { createOperation } from './operation.js'
import { runnerFor } from './runner.js'
import { scalarsFor } from './scalars.js'
import { isDefined } from './systems.js'
import type { Operation, Variant } from './types.js'
import { createVariant } from './variant.js'

/** Names are in any letter case. A curve or a system may also be a defined one. */
export interface VariantOptions {
  readonly curve: string | LabCurve
  readonly coordinates: string | CoordinateSystem
  readonly algorithm: string
  /** Default: `safegcd`, or `itoh-tsujii` on a binary curve. */
  readonly inversion?: string | undefined
  /** 2 runs independent products side by side in SIMD, and needs a prime field. Default: 1. */
  readonly lanes?: 1 | 2 | undefined
}

export interface OperationOptions extends Omit<VariantOptions, 'coordinates' | 'algorithm'> {
  /** Default: `field`. */
  readonly coordinates?: VariantOptions['coordinates'] | undefined
  readonly operation: string
}

/** A part that is left out matches everything. */
export type VariantFilter = {
  readonly [Part in Exclude<keyof VariantOptions, 'lanes'>]?: VariantOptions[Part] | undefined
}

export interface OperationFilter extends Omit<VariantFilter, 'algorithm'> {
  readonly operation?: string | undefined
}

const operations = operationNames.map((name) => ({ name }))

/** A test of names. A misspelt name is an error, not a test that nothing passes. */
function matcher(what: string, records: readonly { name: string }[], name: string | undefined) {
  const wanted = name === undefined ? undefined : named(what, records, name).name
  return (candidate: string | undefined) => wanted === undefined || candidate === wanted
}

const curvesOf = (library: Library, curve: VariantFilter['curve']) =>
  curve === undefined ? library.curves : [curveIn(library, curve)]

/** In `ids.map(getVariant)`, the second argument is an index. The overloads allow that call too. */
const libraryFor = (definitions: Definitions | undefined) =>
  libraryOf(typeof definitions === 'number' ? undefined : definitions)

const isField = (given: unknown) => typeof given === 'string' && given.toLowerCase() === 'field'

/** The variants that are offered, on one lane. None starts any WebAssembly until it is used. */
export function listVariants(filter: VariantFilter = {}, definitions?: Definitions): Variant[] {
  assertOptions(filter, ['curve', 'coordinates', 'algorithm', 'inversion'])
  const library = libraryFor(definitions)
  const { coordinates } = filter
  const systems = coordinates === undefined ? library.systems : [systemIn(library, coordinates)]
  const isAlgorithm = matcher('algorithm', algorithms, filter.algorithm)
  const isInversion = matcher('inversion', inversions, filter.inversion)
  return curvesOf(library, filter.curve)
    .flatMap((curve) => variantPlans(curve, systems))
    .filter(
      ({ algorithm, inversion }) => isAlgorithm(algorithm.name) && isInversion(inversion.name),
    )
    .map(createVariant)
}

function assertIdOrParts(given: unknown, what: string): void {
  if (typeof given === 'string' || typeName(given) === 'Object') return
  const message = `${what} is named by a string or by an object of its parts, not ${typeName(given)}.`
  throw codedError('wrong-type', message, TypeError)
}

function variantPlan(given: string | VariantOptions, library: Library): VariantPlan {
  assertIdOrParts(given, 'A variant')
  if (typeof given === 'string') return parseVariantId(given, library)
  assertOptions(given, ['curve', 'coordinates', 'algorithm', 'inversion', 'lanes'])
  const curve = curveIn(library, given.curve)
  const { inversion = usualInversion(curve).name, lanes = 1 } = given
  return {
    curve,
    coordinates: systemIn(library, given.coordinates),
    algorithm: named('algorithm', algorithms, given.algorithm),
    inversion: named('inversion', inversions, inversion),
    lanes: oneOf('lanes', lanes, [1, 2] as const),
  }
}

/** Throws if the plan is refused, or a user's formula is wrong: better now than at first use. */
function assertOffered(plan: VariantPlan | OperationPlan, reason: string | undefined): void {
  if (reason) {
    throw codedError('unsupported-variant', `There is no ${idOf(plan)}. ${reason}`, RangeError)
  }
  if (isDefined(plan.coordinates)) runnerFor(plan.curve, plan.coordinates, plan.lanes)
}

/**
 * The variant with the id `curve/coordinates/algorithm/inversion`, or with these parts, or an error
 * that says why there is none.
 */
export function getVariant(given: string | VariantOptions): Variant
export function getVariant(given: string | VariantOptions, definitions?: Definitions): Variant
export function getVariant(given: string | VariantOptions, definitions?: Definitions): Variant {
  const plan = variantPlan(given, libraryFor(definitions))
  assertOffered(plan, refusal(plan))
  return createVariant(plan)
}

/** Why `getVariant` would refuse this combination of known parts, or undefined if it would not. */
export function explainRefusal(given: string | VariantOptions): string | undefined
export function explainRefusal(
  given: string | VariantOptions,
  definitions?: Definitions,
): string | undefined
export function explainRefusal(
  given: string | VariantOptions,
  definitions?: Definitions,
): string | undefined {
  return refusal(variantPlan(given, libraryFor(definitions)))
}

/** The single operations, on one lane. Those in the field have the coordinates `'field'`. */
export function listOperations(
  filter: OperationFilter = {},
  definitions?: Definitions,
): Operation[] {
  assertOptions(filter, ['curve', 'coordinates', 'operation', 'inversion'])
  const library = libraryFor(definitions)
  const { coordinates: given } = filter
  const system = given === undefined || isField(given) ? undefined : systemIn(library, given)
  const isOperation = matcher('operation', operations, filter.operation)
  const isInversion = matcher('inversion', inversions, filter.inversion)
  return curvesOf(library, filter.curve)
    .flatMap((curve) => operationPlans(curve, system ? [system] : library.systems))
    .filter(({ coordinates }) => given === undefined || coordinates === system)
    .filter(({ operation, inversion }) => isOperation(operation) && isInversion(inversion?.name))
    .map(createOperation)
}

function operationById(id: string, library: Library): OperationPlan {
  const { parts, lanes } = splitId(id, library)
  const [name = '', given, ...rest] = parts
  const curve = curveIn(library, name)
  const system = given === undefined || isField(given) ? undefined : systemIn(library, given)
  const all = operationPlans(curve, library.systems)
  const near = all.filter(({ coordinates }) => coordinates === system)
  const wanted = [curve.name, given, ...rest].join('/').toLowerCase()
  const found = near.find((plan) => idOf(plan).toLowerCase() === wanted)
  if (found) return { ...found, lanes }
  const others = (near.length > 0 ? near : all).map(idOf).join(', ')
  const message = `There is no operation ${JSON.stringify(id)}. There are ${others}.`
  throw codedError('unknown-name', message, RangeError)
}

function operationByParts(options: OperationOptions, library: Library): OperationPlan {
  assertOptions(options, ['curve', 'coordinates', 'operation', 'inversion', 'lanes'])
  const curve = curveIn(library, options.curve)
  const {
    coordinates: given = 'field',
    inversion = usualInversion(curve).name,
    lanes = 1,
  } = options
  const coordinates = isField(given) ? undefined : systemIn(library, given)
  const offered = operationsIn(curve, coordinates)
  const names = [...new Set(offered.map(({ operation }) => operation))].map((name) => ({ name }))
  const { name } = named(`${coordinates?.name ?? 'field'} operation`, names, options.operation)
  const inverts = offered.some((plan) => plan.operation === name && plan.inversion)
  const chosen = named('inversion', inversions, inversion)
  return {
    curve,
    coordinates,
    operation: name,
    inversion: inverts ? chosen : undefined,
    lanes: oneOf('lanes', lanes, [1, 2] as const),
  }
}

/**
 * An operation by its parts, or by an id such as `P-256/field/mul`, `P-256/jacobian/add` or
 * `P-256/affine/add/fermat`.
 */
export function getOperation(given: string | OperationOptions): Operation
export function getOperation(given: string | OperationOptions, definitions?: Definitions): Operation
export function getOperation(
  given: string | OperationOptions,
  definitions?: Definitions,
): Operation {
  assertIdOrParts(given, 'An operation')
  const library = libraryFor(definitions)
  const plan =
    typeof given === 'string' ? operationById(given, library) : operationByParts(given, library)
  const { curve, coordinates } = plan
  assertOffered(plan, (coordinates && systemRefusal(curve, coordinates)) ?? fieldRefusal(plan))
  return createOperation(plan)
}

/** The eight fixed, full-length scalars that a curve's workloads multiply by. */
export const sampleScalars = (curve: string | LabCurve): bigint[] => scalarsFor(curveOf(curve))
