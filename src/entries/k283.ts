import { binaryCurve } from '../exchange/sec1-curve.js'
import type { BinaryCurve } from '../exchange/types.js'
import modules from '../generated/k283.js'

/** ECDH on K-283 (sect283k1), which NIST has deprecated. */
export const k283: BinaryCurve = /* @__PURE__ */ binaryCurve(modules)
