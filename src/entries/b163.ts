import { binaryCurve } from '../exchange/sec1-curve.js'
import type { BinaryCurve } from '../exchange/types.js'
import modules from '../generated/b163.js'

/** ECDH on B-163 (sect163r2), which NIST has deprecated. About 80 bits of security. */
export const b163: BinaryCurve = /* @__PURE__ */ binaryCurve(modules)
