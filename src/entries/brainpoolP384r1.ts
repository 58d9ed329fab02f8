export { brainpoolP384r1 } from '../generated/curves/brainpoolP384r1.js'
