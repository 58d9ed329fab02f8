export { x25519 } from '../generated/curves/x25519.js'
