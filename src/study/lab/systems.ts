/** Tells the systems that users define from the built-in ones, and from objects that only look so. */
import type { CoordinateSystem } from '../../catalog/coordinates.js'
import type { Formula } from './formula/types.js'

/** What `defineCoordinates` gives. */
export interface DefinedCoordinates extends CoordinateSystem {
  readonly formulas: {
    readonly add?: Formula | undefined
    readonly double?: Formula | undefined
    readonly step?: Formula | undefined
  }
}

const defined = new WeakSet<object>()

export function markDefined(coordinates: DefinedCoordinates): DefinedCoordinates {
  defined.add(coordinates)
  return coordinates
}

export const isDefined = (value: unknown): value is DefinedCoordinates =>
  defined.has(value as object)

/** A defined system's formulas. A built-in system has none here. */
export const ownFormulas = (coordinates: CoordinateSystem | undefined): Formula[] =>
  isDefined(coordinates)
    ? Object.values(coordinates.formulas).flatMap((formula) => formula ?? [])
    : []
