/** A BIP-352 scan of transactions that pay somebody else, as nearly all do. */
import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'
import { secp256k1 } from '../../src/entries/index.js'
import { secp256k1 as points } from '../../src/entries/points.js'
import { type Contestant, many } from './race.js'

const TRANSACTIONS = 500

/** A library that has no batch costs the same for each transaction, so it takes few at a time. */
const FEW = 4

const tag = sha256(utf8ToBytes('BIP0352/SharedSecret'))
const tagged = sha256.create().update(tag).update(tag)
const firstTweak = (secret: Uint8Array): Uint8Array =>
  tagged.clone().update(secret).update(new Uint8Array(4)).digest()

/** The two exports that a scan needs, from one version of this package. */
export interface Scanner {
  readonly curve: typeof secp256k1
  readonly points: typeof points
}

/** The x of the first output that each transaction would have if it paid this wallet. */
function ourOutputs({ curve, points }: Scanner, { scanKey, spendKey, keys }: Block): string[] {
  const secrets = curve.deriveSecrets(scanKey, keys, { output: 'compressed' })
  const tweaks = secrets.map((secret) => firstTweak(secret as Uint8Array))
  return points.addTweaks(spendKey, tweaks, { output: 'x' }).map((x) => bytesToHex(x as Uint8Array))
}

interface Block {
  readonly scanKey: Uint8Array
  readonly spendKey: Uint8Array
  readonly keys: Uint8Array[]
}

function blockOf(count: number): Block {
  const scanKey = secp256k1.utils.randomSecretKey()
  const spendKey = secp256k1.getPublicKey(secp256k1.utils.randomSecretKey(), false)
  return { scanKey, spendKey, keys: secp256k1.keygenMany(count).map(({ publicKey }) => publicKey) }
}

export function ourScan(who: string, scanner: Scanner): Contestant {
  const block = blockOf(TRANSACTIONS)
  return many(`BIP-352 scan: ${who}`, TRANSACTIONS, () => ourOutputs(scanner, block))
}

/** How another library does the two steps of one transaction. Both give a compressed point. */
export interface ScanSteps {
  share(scanKey: Uint8Array, key: Uint8Array): Uint8Array
  tweaker(spendKey: Uint8Array): (tweak: Uint8Array) => Uint8Array
}

export function peerScan(who: string, { share, tweaker }: ScanSteps): Contestant {
  const block = blockOf(FEW)
  const { scanKey, spendKey, keys } = block
  const addTweak = tweaker(spendKey)
  const outputs = () =>
    keys.map((key) => bytesToHex(addTweak(firstTweak(share(scanKey, key))).subarray(1)))
  if (String(outputs()) !== String(ourOutputs({ curve: secp256k1, points }, block))) {
    throw new Error(`${who} disagrees on the scan`)
  }
  return many(`BIP-352 scan: ${who}`, FEW, outputs)
}
