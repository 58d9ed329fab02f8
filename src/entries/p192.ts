import { primeCurve } from '../exchange/sec1-curve.js'
import type { PrimeCurve } from '../exchange/types.js'
import modules from '../generated/p192.js'

/** ECDH on NIST P-192 (secp192r1). Dated: it gives about 96 bits of security. */
export const p192: PrimeCurve = /* @__PURE__ */ primeCurve(modules)
