import { binaryCurve } from '../exchange/sec1-curve.js'
import type { BinaryCurve } from '../exchange/types.js'
import modules from '../generated/k233.js'

/** ECDH on K-233 (sect233k1), which NIST has deprecated. */
export const k233: BinaryCurve = /* @__PURE__ */ binaryCurve(modules)
