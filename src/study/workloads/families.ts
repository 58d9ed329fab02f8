import { exchangeFamily } from './exchange.js'
import { kemFamily } from './kem.js'
import { labFamily } from './lab.js'
import { webCryptoFamily } from './platform.js'
import { webCryptoKemFamily } from './platform-kem.js'
import { sidhFamily } from './sidh.js'
import type { WorkloadFamily } from './types.js'

/** Every family that runs in both Node and browsers, in the order of listing. */
export const families: readonly WorkloadFamily[] = [
  exchangeFamily,
  kemFamily,
  sidhFamily,
  webCryptoFamily,
  webCryptoKemFamily,
  labFamily,
  // A new family is one file and one line here.
]
