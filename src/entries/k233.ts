export { k233 } from '../generated/curves/k233.js'
