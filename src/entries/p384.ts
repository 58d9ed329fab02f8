export { p384 } from '../generated/curves/p384.js'
