import { binaryCurve } from '../exchange/sec1-curve.js'
import type { BinaryCurve } from '../exchange/types.js'
import modules from '../generated/k163.js'

/** ECDH on K-163 (sect163k1), which NIST has deprecated. About 80 bits of security. */
export const k163: BinaryCurve = /* @__PURE__ */ binaryCurve(modules)
