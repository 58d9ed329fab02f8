import { exchangeFamily } from './exchange.js'
import { webCryptoFamily } from './platform.js'
import type { WorkloadFamily } from './types.js'

/** Every family that runs in both Node and browsers, in the order of listing. */
export const families: readonly WorkloadFamily[] = [
  exchangeFamily,
  webCryptoFamily,
  // A new family is one file and one line here.
]
