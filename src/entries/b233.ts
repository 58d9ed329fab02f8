import { binaryCurve } from '../exchange/sec1-curve.js'
import type { BinaryCurve } from '../exchange/types.js'
import modules from '../generated/b233.js'

/** ECDH on B-233 (sect233r1), which NIST has deprecated. */
export const b233: BinaryCurve = /* @__PURE__ */ binaryCurve(modules)
