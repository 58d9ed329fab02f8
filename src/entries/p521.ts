export { p521 } from '../generated/curves/p521.js'
