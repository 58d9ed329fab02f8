/** Finds variants and operations by id, or by their parts. */
import { algorithms, inversions, operationNames } from '../../catalog/algorithms.js'
import { coordinateSystems } from '../../catalog/coordinates.js'
import { type LabCurve, labCurves, labModuleId } from '../../catalog/lab-curves.js'
import { codedError } from '../../errors.js'
import { builds } from '../../generated/lab-builds.js'
import { assertOptions } from '../../options.js'
import { typeName } from '../../runtime/bytes.js'
import { Bench, type Builds } from './bench.js'
import { getCurve, named, operationPlans, parseVariantId, refusal, variantPlans } from './matrix.js'
import { createOperation } from './operation.js'
import { scalarsFor } from './scalars.js'
import type { Operation, Variant } from './types.js'
import { createVariant } from './variant.js'

/** Names, in any letter case. A part that is left out matches everything. */
export interface VariantFilter {
  readonly curve?: string | undefined
  readonly coordinates?: string | undefined
  readonly algorithm?: string | undefined
  readonly inversion?: string | undefined
}

export interface OperationFilter extends Omit<VariantFilter, 'algorithm'> {
  readonly operation?: string | undefined
}

const benches = new Map<LabCurve, Bench>()

export function benchOf(curve: LabCurve): Bench {
  const bench = benches.get(curve) ?? new Bench(curve, builds[labModuleId(curve.name)] as Builds)
  benches.set(curve, bench)
  return bench
}

/** A test of names. A misspelt name is an error, not a test that nothing passes. */
function matcher(what: string, records: readonly { name: string }[], name: string | undefined) {
  const wanted = name === undefined ? undefined : named(what, records, name).name
  return (candidate: string | undefined) => wanted === undefined || candidate === wanted
}

const curvesOf = (name: string | undefined) => (name === undefined ? labCurves : [getCurve(name)])

/** The variants that are offered. None starts any WebAssembly until it is used. */
export function listVariants(filter: VariantFilter = {}): Variant[] {
  assertOptions(filter, ['curve', 'coordinates', 'algorithm', 'inversion'])
  const isSystem = matcher('coordinate system', coordinateSystems, filter.coordinates)
  const isAlgorithm = matcher('algorithm', algorithms, filter.algorithm)
  const isInversion = matcher('inversion', inversions, filter.inversion)
  return curvesOf(filter.curve)
    .flatMap(variantPlans)
    .filter(
      ({ coordinates, algorithm, inversion }) =>
        isSystem(coordinates.name) && isAlgorithm(algorithm.name) && isInversion(inversion.name),
    )
    .map((plan) => createVariant(benchOf(plan.curve), plan))
}

/** The variant `curve/coordinates/algorithm/inversion`, or an error that says why there is none. */
export function getVariant(id: string): Variant {
  const plan = parseVariantId(id)
  const reason = refusal(plan)
  if (reason)
    throw codedError('unsupported-variant', `There is no ${plan.id}. ${reason}`, RangeError)
  return createVariant(benchOf(plan.curve), plan)
}

/** The single operations. Those in the field have the coordinates `'field'`. */
export function listOperations(filter: OperationFilter = {}): Operation[] {
  assertOptions(filter, ['curve', 'coordinates', 'operation', 'inversion'])
  const systems = [{ name: 'field' }, ...coordinateSystems]
  const operations = operationNames.map((name) => ({ name }))
  const isSystem = matcher('coordinate system', systems, filter.coordinates)
  const isOperation = matcher('operation', operations, filter.operation)
  const isInversion = matcher('inversion', inversions, filter.inversion)
  return curvesOf(filter.curve)
    .flatMap(operationPlans)
    .map((plan) => createOperation(benchOf(plan.curve), plan))
    .filter(
      ({ coordinates, operation, inversion }) =>
        isSystem(coordinates) && isOperation(operation) && isInversion(inversion),
    )
}

/** An operation such as `P-256/field/mul`, `P-256/jacobian/add` or `P-256/affine/add/fermat`. */
export function getOperation(id: string): Operation {
  if (typeof id !== 'string') {
    throw codedError('wrong-type', `An operation's id is a string, not ${typeName(id)}.`, TypeError)
  }
  const [curve = '', coordinates, ...rest] = id.split('/')
  const near = listOperations({ curve, coordinates })
  const ending = `/${coordinates}/${rest.join('/')}`.toLowerCase()
  const found = near.find((operation) => operation.id === operation.curve + ending)
  if (found) return found
  const others = (near.length > 0 ? near : listOperations({ curve })).map((other) => other.id)
  const message = `There is no operation ${JSON.stringify(id)}. There are ${others.join(', ')}.`
  throw codedError('unknown-name', message, RangeError)
}

/** The eight fixed, full-length scalars that a curve's workloads multiply by. */
export const sampleScalars = (curve: string): bigint[] => scalarsFor(getCurve(curve))
