export type { FormOptions, KeyPair, Output, PublicKey } from '../crypto/common/types.js'
export type {
  BinaryCurve,
  Curve,
  DeriveOptions,
  PreparedKey,
  PrimeCurve,
  Sec1Curve,
  SecretOptions,
  XdhCurve,
} from '../crypto/exchange/types.js'
export { type CodedError, isCodedError } from '../errors.js'
export { type Backend, type BackendChoice, setBackend } from '../runtime/backend.js'
export { isSupported } from '../runtime/support.js'
export { p256 } from './p256.js'
export { p384 } from './p384.js'
export { p521 } from './p521.js'
export { secp256k1 } from './secp256k1.js'
export { x25519 } from './x25519.js'
