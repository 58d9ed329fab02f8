export { x448 } from '../generated/curves/x448.js'
