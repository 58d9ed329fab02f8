export { b163 } from '../generated/curves/b163.js'
