import type { Driver } from '../../evidence/driver.js'

/** The probe is compiled and never called, so there is nothing to drive. */
export default {} satisfies Driver
