/** A BIP-352 scan of transactions that pay somebody else, as nearly all do. */
import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'
import { secp256k1 } from '../../src/entries/index.js'
import { secp256k1 as points } from '../../src/entries/points.js'
import type { Contestant } from './race.js'

const TRANSACTIONS = 2000

/** A library that has no batch costs the same for each transaction, so it takes few at a time. */
const FEW = 20

const tag = sha256(utf8ToBytes('BIP0352/SharedSecret'))
const tagged = sha256.create().update(tag).update(tag)
const firstTweak = (secret: Uint8Array): Uint8Array =>
  tagged.clone().update(secret).update(new Uint8Array(4)).digest()

/** The x of the first output that each transaction would have if it paid this wallet. */
function ourOutputs(scanKey: Uint8Array, spendKey: Uint8Array, keys: Uint8Array[]): string[] {
  const secrets = secp256k1.deriveSecrets(scanKey, keys, { output: 'compressed' })
  const tweaks = secrets.map((secret) => firstTweak(secret as Uint8Array))
  return points.addTweaks(spendKey, tweaks, { output: 'x' }).map((x) => bytesToHex(x as Uint8Array))
}

function block(count: number) {
  const scanKey = secp256k1.utils.randomSecretKey()
  const spendKey = secp256k1.getPublicKey(secp256k1.utils.randomSecretKey(), false)
  return { scanKey, spendKey, keys: secp256k1.keygenMany(count).map(({ publicKey }) => publicKey) }
}

export function ourScan(): Contestant {
  const { scanKey, spendKey, keys } = block(TRANSACTIONS)
  return { id: 'BIP-352 scan: curvewatt', run: () => ourOutputs(scanKey, spendKey, keys).length }
}

/** How another library does the two steps of one transaction. Both give a compressed point. */
export interface ScanSteps {
  share(scanKey: Uint8Array, key: Uint8Array): Uint8Array
  tweaker(spendKey: Uint8Array): (tweak: Uint8Array) => Uint8Array
}

export function peerScan(who: string, { share, tweaker }: ScanSteps): Contestant {
  const { scanKey, spendKey, keys } = block(FEW)
  const addTweak = tweaker(spendKey)
  const outputs = () =>
    keys.map((key) => bytesToHex(addTweak(firstTweak(share(scanKey, key))).subarray(1)))
  if (String(outputs()) !== String(ourOutputs(scanKey, spendKey, keys))) {
    throw new Error(`${who} disagrees on the scan`)
  }
  return { id: `BIP-352 scan: ${who}`, run: () => outputs().length }
}
