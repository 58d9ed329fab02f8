/**
 * ERC-5564's scan, by this library and by noble. With viewing key v and an announcement's point R,
 * h is the Keccak-256 of v·R, compressed. If its first byte is the announcement's view tag, the
 * wallet compares the address of its spending key + h·G with the one announced.
 */

import { secp256k1 as noble } from '@noble/curves/secp256k1.js'
import { keccak_256 } from '@noble/hashes/sha3.js'
import { secp256k1 as points } from 'curvewatt/points'
import { secp256k1 } from 'curvewatt/secp256k1'
import type { Workload } from 'curvewatt/workloads'
import { toHex } from '../ui/format.js'

/** Short enough that noble's scan of it fits one window. */
const announcementCount = 64
const paymentAt = 41

interface Announcement {
  readonly ephemeralKey: Uint8Array
  readonly viewTag: number | undefined
  readonly address: string
}

/** The curve's part of a scan. Keccak is noble's in both. */
interface Arithmetic {
  /** Compressed. */
  sharedPoints(secretKey: Uint8Array, publicKeys: readonly Uint8Array[]): (Uint8Array | null)[]
  /** P + t·G, uncompressed. */
  addTweak(point: Uint8Array, tweak: Uint8Array): Uint8Array | null
}

const libraries = {
  curvewatt: {
    sharedPoints: (secretKey, publicKeys) =>
      secp256k1.deriveSecrets(secretKey, publicKeys, { output: 'compressed' }),
    addTweak: (point, tweak) => points.addTweak(point, tweak, { output: 'uncompressed' }),
  },
  noble: {
    sharedPoints: (secretKey, publicKeys) =>
      publicKeys.map((publicKey) => noble.getSharedSecret(secretKey, publicKey)),
    addTweak: (point, tweak) =>
      noble.Point.fromBytes(point)
        .add(noble.Point.BASE.multiply(noble.Point.Fn.fromBytes(tweak)))
        .toBytes(false),
  },
} satisfies Record<string, Arithmetic>

/** An Ethereum address is the last 20 bytes of the hash of x and y. */
const addressOf = (point: Uint8Array | null) =>
  point ? toHex(keccak_256(point.subarray(1)).subarray(12)) : ''

/** What a sender publishes when it pays the wallet that has these public keys. */
function announce(using: Arithmetic, viewing: Uint8Array, spending: Uint8Array): Announcement {
  const { secretKey, publicKey } = secp256k1.keygen()
  const hash = keccak_256(using.sharedPoints(secretKey, [viewing])[0] as Uint8Array)
  const address = addressOf(using.addTweak(spending, hash))
  return { ephemeralKey: publicKey, viewTag: hash[0], address }
}

/** The places of the announcements that pay the wallet. */
function scan(
  using: Arithmetic,
  viewingSecret: Uint8Array,
  spending: Uint8Array,
  announcements: readonly Announcement[],
): number[] {
  const ephemeralKeys = announcements.map(({ ephemeralKey }) => ephemeralKey)
  return using.sharedPoints(viewingSecret, ephemeralKeys).flatMap((point, index) => {
    const [hash, announced] = [point && keccak_256(point), announcements[index]]
    if (!hash || hash[0] !== announced?.viewTag) return []
    return addressOf(using.addTweak(spending, hash)) === announced?.address ? [index] : []
  })
}

/** The one payment is made by the other library, so each vouches for the other. */
export function loadScan(library: keyof typeof libraries): Workload {
  const payer = library === 'noble' ? libraries.curvewatt : libraries.noble
  const [viewing, spending] = [secp256k1.keygen(), secp256k1.keygen().publicKey]
  const stranger = () => secp256k1.keygen().publicKey
  const announcements = Array.from({ length: announcementCount }, (_, index) =>
    index === paymentAt
      ? announce(payer, viewing.publicKey, spending)
      : announce(libraries.curvewatt, stranger(), stranger()),
  )
  const run = () => scan(libraries[library], viewing.secretKey, spending, announcements)
  if (String(run()) !== String(paymentAt)) {
    throw new Error(`The scan by ${library} missed its payment, so it will not be timed.`)
  }
  const note = `Each scan reads ${announcementCount} ERC-5564 announcements and finds the one payment among them. Both hash with noble’s Keccak, on one thread.`
  return { run, operations: announcementCount, note }
}
