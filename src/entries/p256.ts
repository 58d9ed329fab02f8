import { primeCurve } from '../exchange/sec1-curve.js'
import type { PrimeCurve } from '../exchange/types.js'
import modules from '../generated/p256.js'

/** ECDH on NIST P-256 (secp256r1, prime256v1). */
export const p256: PrimeCurve = /* @__PURE__ */ primeCurve(modules)
