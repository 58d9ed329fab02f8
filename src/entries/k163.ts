export { k163 } from '../generated/curves/k163.js'
