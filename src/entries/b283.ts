export { b283 } from '../generated/curves/b283.js'
