export type { MeterChoice } from '../node/energy-source.js'
export { type Closable, openMeter } from '../node/open-meter.js'
