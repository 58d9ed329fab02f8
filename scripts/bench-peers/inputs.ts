/** What the contestants of an exchange work on. Each takes fresh peer bytes and gives secret bytes. */
import type { Curve, Sec1Curve } from '../../src/crypto/exchange/types.js'
import type { Bytes } from '../../src/runtime/bytes.js'
import { type Contestant, once } from './race.js'

/** One secret key and many peers, uncompressed. */
export interface Inputs {
  readonly curve: Curve
  readonly secretKey: Bytes
  readonly peers: Bytes[]
}

export type Derive = (peer: Bytes) => Uint8Array | Promise<Uint8Array>

export function inputsFor(curve: Curve, count = 1000): Inputs {
  const publicKey = () => (curve as Sec1Curve).getPublicKey(curve.utils.randomSecretKey(), false)
  return {
    curve,
    secretKey: curve.keygen().secretKey,
    peers: Array.from({ length: count }, publicKey),
  }
}

/** The item of a list whose turn it is. */
export const inTurn = <Item>(list: readonly Item[], index: number): Item =>
  list[index % list.length] as Item

/** A contestant for each way to derive a secret, once it is seen to agree with ours. */
export async function deriving(
  { curve, secretKey, peers }: Inputs,
  derivers: Record<string, Derive>,
): Promise<Contestant[]> {
  const expected = String(curve.deriveSecret(secretKey, inTurn(peers, 0)))
  const contestants: Contestant[] = []
  for (const [who, derive] of Object.entries(derivers)) {
    const answer = Uint8Array.from(await derive(inTurn(peers, 0))).slice(-secretKey.length)
    if (String(answer) !== expected) throw new Error(`${who} disagrees on ${curve.name}`)
    contestants.push(once(`${curve.name} derive: ${who}`, (index) => derive(inTurn(peers, index))))
  }
  return contestants
}
