export { k283 } from '../generated/curves/k283.js'
