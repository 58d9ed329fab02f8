/** What TypeScript and SIDH's modules must agree on. The build gives C the same numbers. */
import { type SidhParameters, sidhFieldBytes } from '../../catalog/sidh.js'
import type { Failures } from '../../runtime/status.js'

/** A public key is three elements of Fp2. */
export const publicKeyBytes = (parameters: SidhParameters): number => 6 * sidhFieldBytes(parameters)

/** The words that the messages are made of. */
export interface Wording {
  readonly self: string
  readonly other: string
  readonly secretName: string
  readonly keyName: string
  readonly bits: number
}

export const failures: Failures<Wording> = {
  'invalid-secret-key': ({ secretName, bits }) =>
    `${secretName} is out of range: read little-endian, it must be below 2^${bits}.`,
  'out-of-range': ({ keyName }) => `${keyName} holds a field value of p or more.`,
  'degenerate-key': ({ keyName, self, other }) =>
    `${keyName} is degenerate: its points are not the basis that ${self} needs. It is damaged, ` +
    `or was made by ${self.toLowerCase()} instead of ${other.toLowerCase()}.`,
}
