import { abiVersion } from '../../generated/abi-version.js'
import type { CurveModules } from '../common/loader.js'
import type { BatchPlanner } from './batch.js'
import type { Curve } from './types.js'

/** What the pool needs in order to run a curve on other threads. */
export interface CurveInternals {
  readonly modules: CurveModules
  readonly planBatch: BatchPlanner
}

// Registered, so that the ES and CommonJS copies of this package accept each other's curves. A
// copy of another version has another symbol, since its modules may have another layout.
const INTERNALS = /* @__PURE__ */ Symbol.for(`curvewatt.internals.${abiVersion}`)

/** Freezes a curve, with a hidden link to its internals. */
export function finishCurve<Kind extends Curve>(curve: Kind, internals: CurveInternals): Kind {
  Object.freeze(curve.lengths)
  Object.freeze(curve.utils)
  return Object.freeze(Object.defineProperty(curve, INTERNALS, { value: internals }))
}

/** Undefined for anything but a curve object. */
export function internalsOf(curve: unknown): CurveInternals | undefined {
  return (curve as { [INTERNALS]?: CurveInternals } | null | undefined)?.[INTERNALS]
}
