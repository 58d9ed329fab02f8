/** The jobs of real packages that are raced with the overlay and without it. */

export interface OverlayJob {
  /** What its row is called. */
  readonly operation: string
  /** A file of test/runtimes/dependents/jobs, where the packages are installed. */
  readonly file: string
  /** The same job, changed as the manual says. It is raced as a third contestant. */
  readonly recipe?: string
}

export const overlayJobs: readonly OverlayJob[] = [
  { operation: 'viem, sign and recover', file: 'viem' },
  { operation: 'ethers, sign and recover', file: 'ethers' },
  { operation: '@atproto/crypto, sign and verify', file: 'atproto' },
  { operation: "noble 1's schnorr.verify on hex", file: 'schnorr-hex' },
  { operation: 'NDK, make an event and verify it', file: 'ndk' },
  { operation: 'Nostr inbox, a message', file: 'nostr-inbox' },
  { operation: 'eciesjs, encrypt and decrypt', file: 'eciesjs' },
  { operation: 'age-encryption, encrypt and decrypt', file: 'age' },
  { operation: '@scure/btc-signer, sign two inputs', file: 'btc-signer' },
  { operation: '@scure/bip32, a watch-only child', file: 'bip32' },
  { operation: 'ts-mls, a group of 200', file: 'ts-mls', recipe: 'ts-mls-recipe' },
]

/** This one runs in processes of its own, with `curvewatt/register` and without it. */
export const registerJob: OverlayJob = {
  operation: "nostr-tools' verifyEvent under register",
  file: 'nostr-verify',
}

/** What `--only` is matched against. */
export const subjectOf = ({ operation }: OverlayJob): string => `overlay: ${operation}`

/** The folder of the application that has those jobs, from the root of the checkout. */
export const APPLICATION = 'test/runtimes/.cache/bench-peers'
