export { brainpoolP256r1 } from '../generated/curves/brainpoolP256r1.js'
