/** libsecp256k1 compiled to wasm, which loads only in Node. */
import * as tiny from 'tiny-secp256k1'
import type { Entrants } from '../race.js'
import { type Signer, signingBothWays } from '../signing.js'

const entrants: Entrants = async ({ wants }) =>
  signingBothWays('tiny-secp256k1', tiny as Signer, wants)

export default entrants
