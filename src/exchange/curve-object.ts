import type { CurveModules } from '../runtime/loader.js'
import type { Curve } from './types.js'

// A registered symbol, so that the ES and CommonJS copies of this package accept each other's curves.
const MODULES = /* @__PURE__ */ Symbol.for('curvewatt.modules')

/** Freezes a curve, with a hidden link to its modules for those who run it on other threads. */
export function finishCurve<Kind extends Curve>(curve: Kind, modules: CurveModules): Kind {
  Object.freeze(curve.lengths)
  Object.freeze(curve.utils)
  return Object.freeze(Object.defineProperty(curve, MODULES, { value: modules }))
}

/** The modules of a curve object, or undefined for anything else. */
export function modulesOf(curve: unknown): CurveModules | undefined {
  return (curve as { [MODULES]?: CurveModules } | null | undefined)?.[MODULES]
}
