/**
 * What TypeScript and the modules that sign and verify must agree on. The build writes it into
 * their constants.h. Offsets take the length of a coordinate, since tests run smaller curves.
 */
import { type Failures, statusIn } from '../../runtime/status.js'
import { failures as curveFailures } from '../common/layout.js'

/** A digest of SHA-256, and each kind of randomness that the modules take. */
export const DIGEST_BYTES = 32

/** A message of any length enters a module in chunks of this size. */
export const CHUNK_BYTES = 1024

/** The most signatures that are verified by one sum. */
export const SUM_CAPACITY = 512

/** A Schnorr claim is a signature, an x-only key and a digest. */
export const claimBytes = (fieldBytes: number): number => 3 * fieldBytes + DIGEST_BYTES

/** The messages take the curve's name. Points and keys are read as in an exchange. */
export const failures: Failures<string> = /* @__PURE__ */ Object.assign({}, curveFailures, {
  'zero-nonce': () => 'The nonce came out as zero. Sign again with other auxiliary randomness.',
  'bad-signature': () => 'The signature does not hold.',
})

export const statusOf = (code: string): number => statusIn(failures, code)
