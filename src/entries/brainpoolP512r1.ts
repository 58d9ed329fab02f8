export { brainpoolP512r1 } from '../generated/curves/brainpoolP512r1.js'
