import { primeCurve } from '../exchange/sec1-curve.js'
import type { PrimeCurve } from '../exchange/types.js'
import modules from '../generated/secp256k1.js'

/** ECDH on secp256k1. */
export const secp256k1: PrimeCurve = /* @__PURE__ */ primeCurve(modules)
