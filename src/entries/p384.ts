import { primeCurve } from '../exchange/sec1-curve.js'
import type { PrimeCurve } from '../exchange/types.js'
import modules from '../generated/p384.js'

/** ECDH on NIST P-384 (secp384r1). */
export const p384: PrimeCurve = /* @__PURE__ */ primeCurve(modules)
