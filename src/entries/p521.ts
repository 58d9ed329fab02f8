import { primeCurve } from '../exchange/sec1-curve.js'
import type { PrimeCurve } from '../exchange/types.js'
import modules from '../generated/p521.js'

/** ECDH on NIST P-521 (secp521r1). */
export const p521: PrimeCurve = /* @__PURE__ */ primeCurve(modules)
