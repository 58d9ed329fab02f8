export { ml_kem512 } from '../crypto/kem/ml-kem-512.js'
export { ml_kem768 } from '../crypto/kem/ml-kem-768.js'
export { ml_kem1024 } from '../crypto/kem/ml-kem-1024.js'
export type {
  Encapsulation,
  Kem,
  MlKem,
  MlKemKeyPair,
  PreparedKemKey,
} from '../crypto/kem/types.js'
