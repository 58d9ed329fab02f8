/** One real Diffie–Hellman exchange, with everything that each side sent and derived. */

import type { Curve, Sec1Curve } from 'curvewatt'
import { loadCurve } from 'curvewatt/workloads'
import type { Part } from './parts.js'

interface Side {
  readonly sends: Uint8Array
  /** From the bytes that the other side sent in this encoding. */
  readonly derives: Uint8Array
}

export interface Encoding {
  readonly name: 'uncompressed' | 'compressed' | 'compact' | 'collapsed' | 'raw' | 'three points'
  /** What a public key's bytes hold, in order. */
  readonly parts: readonly Part[]
  readonly alice: Side
  readonly bob: Side
}

export interface Transcript {
  readonly name: string
  readonly secretKeys: { readonly alice: Uint8Array; readonly bob: Uint8Array }
  /** The longest comes first. */
  readonly encodings: readonly Encoding[]
}

type Party = Pick<Curve, 'keygen' | 'deriveSecret'>
type Outcome = Omit<Transcript, 'name'>

function inOneForm(name: Encoding['name'], points: number, asAlice: Party, asBob: Party): Outcome {
  const [alice, bob] = [asAlice.keygen(), asBob.keygen()]
  const part = {
    name: name === 'raw' ? 'u' : 'x',
    tone: 'good',
    length: alice.publicKey.length / points,
  }
  const encoding = {
    name,
    parts: Array.from({ length: points }, () => part),
    alice: {
      sends: alice.publicKey,
      derives: asAlice.deriveSecret(alice.secretKey, bob.publicKey),
    },
    bob: { sends: bob.publicKey, derives: asBob.deriveSecret(bob.secretKey, alice.publicKey) },
  }
  return { secretKeys: { alice: alice.secretKey, bob: bob.secretKey }, encodings: [encoding] }
}

function inEveryForm(curve: Sec1Curve): Outcome {
  const [alice, bob] = [curve.keygen(), curve.keygen()]
  const bare = 'multiplyCollapsed' in curve ? 'collapsed' : 'compact'
  const { length } = curve.convertPublicKey(alice.publicKey, bare)
  const [prefix, x, y] = [
    { name: '', tone: 'caution', length: 1 },
    { name: 'x', tone: 'good', length },
    { name: 'y', tone: 'cool', length },
  ] as const
  const encode = (
    name: 'uncompressed' | 'compressed' | typeof bare,
    ...parts: Encoding['parts']
  ) => {
    const fromAlice = curve.convertPublicKey(alice.publicKey, name)
    const fromBob = curve.convertPublicKey(bob.publicKey, name)
    const options = { form: name === bare ? bare : undefined } as const
    return {
      name,
      parts,
      alice: { sends: fromAlice, derives: curve.deriveSecret(alice.secretKey, fromBob, options) },
      bob: { sends: fromBob, derives: curve.deriveSecret(bob.secretKey, fromAlice, options) },
    }
  }
  return {
    secretKeys: { alice: alice.secretKey, bob: bob.secretKey },
    encodings: [
      encode('uncompressed', prefix, x, y),
      encode('compressed', prefix, x),
      encode(bare, x),
    ],
  }
}

export async function exchangeOn(name: string): Promise<Transcript> {
  if (name === 'p503' || name === 'p751') {
    const { alice, bob } = (await import('curvewatt/insecure-sidh'))[name]
    return { name, ...inOneForm('three points', 3, alice, bob) }
  }
  const curve = await loadCurve(name)
  if ('convertPublicKey' in curve) return { name, ...inEveryForm(curve) }
  return { name, ...inOneForm('raw', 1, curve, curve) }
}
