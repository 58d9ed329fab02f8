export { type Schnorr, schnorr } from '../crypto/sign/schnorr.js'
export type { SignedMessage } from '../crypto/sign/verify-abi.js'
