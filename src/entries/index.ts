export type {
  BinaryCurve,
  Curve,
  DeriveOptions,
  FormOptions,
  KeyPair,
  Output,
  PreparedKey,
  PrimeCurve,
  PublicKey,
  Sec1Curve,
  SecretOptions,
  X25519Curve,
} from '../crypto/exchange/types.js'
export type { CodedError } from '../errors.js'
export { type Backend, type BackendChoice, setBackend } from '../runtime/backend.js'
export { isSupported } from '../runtime/support.js'
export { p256 } from './p256.js'
export { p384 } from './p384.js'
export { p521 } from './p521.js'
export { secp256k1 } from './secp256k1.js'
export { x25519 } from './x25519.js'
