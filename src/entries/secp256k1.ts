export { secp256k1 } from '../generated/curves/secp256k1.js'
