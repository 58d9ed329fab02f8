/** What the papers use of the lab, in one file so that one `import()` fetches it. */
export { baldwinModel } from '../lab/hardware/baldwin.js'
export { kellerModel } from '../lab/hardware/keller.js'
export { getOperation, getVariant, sampleScalars } from '../lab/lookup.js'
