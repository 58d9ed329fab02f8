export { b233 } from '../generated/curves/b233.js'
