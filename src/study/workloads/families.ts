import { exchangeFamily } from './exchange.js'
import { labFamily } from './lab.js'
import { webCryptoFamily } from './platform.js'
import { sidhFamily } from './sidh.js'
import type { WorkloadFamily } from './types.js'

/** Every family that runs in both Node and browsers, in the order of listing. */
export const families: readonly WorkloadFamily[] = [
  exchangeFamily,
  sidhFamily,
  webCryptoFamily,
  labFamily,
  // A new family is one file and one line here.
]
