/** The scan of jobs.ts on libsecp256k1 compiled to wasm, which loads only in Node. */
import { pointAddScalar, pointMultiply } from 'tiny-secp256k1'
import type { Entrants } from '../race.js'
import { peerScan, type ScanSteps } from '../scan.js'

const steps: ScanSteps = {
  share: (scanKey, key) => pointMultiply(key, scanKey, true) as Uint8Array,
  tweaker: (spendKey) => (tweak) => pointAddScalar(spendKey, tweak, true) as Uint8Array,
}

const entrants: Entrants = async ({ wants }) =>
  wants('jobs: scan') ? [peerScan('tiny-secp256k1', steps)] : []

export default entrants
