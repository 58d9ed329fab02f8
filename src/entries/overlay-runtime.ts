/** What the overlay's stand-in modules import. It is not for applications, and may change. */
export { countCalls } from '../crypto/adapters/noble/counts.js'
export { schnorrScheme, sec1Curve, xdhCurve } from '../crypto/adapters/noble/curves.js'
export { hybridKem, mlKem } from '../crypto/adapters/noble/kems.js'
export { secp256k1Curve } from '../crypto/adapters/noble/secp256k1.js'
