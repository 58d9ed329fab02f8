export type { EncodedPoint, PointOptions, Points, Scalars } from '../crypto/points/types.js'
export { p256 } from '../generated/points/p256.js'
export { secp256k1 } from '../generated/points/secp256k1.js'
