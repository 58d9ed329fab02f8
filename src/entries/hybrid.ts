export { ml_kem768_p256 } from '../crypto/kem/ml-kem-768-p256.js'
export { ml_kem768_x25519 } from '../crypto/kem/ml-kem-768-x25519.js'
export { ml_kem1024_p384 } from '../crypto/kem/ml-kem-1024-p384.js'
export type { Encapsulation, Kem } from '../crypto/kem/types.js'
