export type { RecoverableSignature } from '../crypto/sign/sign-abi.js'
export { isPrivate } from '../crypto/sign/tiny/checks.js'
export * from '../crypto/sign/tiny/points.js'
export * from '../crypto/sign/tiny/signatures.js'
