export { p192 } from '../generated/curves/p192.js'
