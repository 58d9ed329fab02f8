import { binaryCurve } from '../exchange/sec1-curve.js'
import type { BinaryCurve } from '../exchange/types.js'
import modules from '../generated/b283.js'

/** ECDH on B-283 (sect283r1), which NIST has deprecated. */
export const b283: BinaryCurve = /* @__PURE__ */ binaryCurve(modules)
