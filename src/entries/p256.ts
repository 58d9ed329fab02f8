export { p256 } from '../generated/curves/p256.js'
