/** Makes contestants of the calls that sign and verify, after checking their answers against ours. */
import { schnorr } from '../../src/entries/schnorr.js'
import * as ecc from '../../src/entries/tiny-secp256k1.js'
import { inTurn } from './inputs.js'
import { type Contestant, once, type RaceSetting } from './race.js'

const random = () => crypto.getRandomValues(new Uint8Array(32))

/** Messages of 32 bytes with their BIP-340 signatures. The signers take turns. */
export function signedMessages(count: number, signers = count) {
  const pairs = Array.from({ length: signers }, () => schnorr.keygen())
  return Array.from({ length: count }, (_, index) => {
    const [keys, message, auxRand] = [inTurn(pairs, index), random(), random()]
    return { ...keys, message, auxRand, signature: schnorr.sign(message, keys.secretKey, auxRand) }
  })
}

/** Messages that are signed in both schemes, with the public key in each of its forms. */
export const signingSamples = () =>
  signedMessages(64).map((entry) => ({
    ...entry,
    compressed: ecc.pointFromScalar(entry.secretKey, true) as Uint8Array,
    uncompressed: ecc.pointFromScalar(entry.secretKey, false) as Uint8Array,
    ecdsa: ecc.signRecoverable(entry.message, entry.secretKey),
  }))

type Sample = ReturnType<typeof signingSamples>[number]

/** The calls of tiny-secp256k1 that are raced. Other libraries are put in this form. */
export type Signer = Pick<
  typeof ecc,
  'signSchnorr' | 'verifySchnorr' | 'sign' | 'verify' | 'recover'
>

export const schnorrCalls = {
  'Schnorr sign': (signer: Pick<Signer, 'signSchnorr'>, { message, secretKey, auxRand }: Sample) =>
    signer.signSchnorr(message, secretKey, auxRand),
  'Schnorr verify': (
    signer: Pick<Signer, 'verifySchnorr'>,
    { message, publicKey, signature }: Sample,
  ) => signer.verifySchnorr(message, publicKey, signature),
}

type Calls<Library> = Record<string, (library: Library, sample: Sample) => unknown>

export const ecdsaCalls: Calls<Signer> = {
  'ECDSA sign': (signer, { message, secretKey }) => signer.sign(message, secretKey),
  'ECDSA verify, compressed key': (signer, { message, compressed, ecdsa }) =>
    signer.verify(message, compressed, ecdsa.signature),
  'ECDSA verify, uncompressed key': (signer, { message, uncompressed, ecdsa }) =>
    signer.verify(message, uncompressed, ecdsa.signature),
  'ECDSA recover': (signer, { message, ecdsa }) =>
    signer.recover(message, ecdsa.signature, ecdsa.recoveryId, true),
}

/** A contestant for each call. Its answers must be ours, also for a message that nobody signed. */
export function signing<Library extends Partial<Signer>>(
  who: string,
  library: Library,
  calls: Calls<NoInfer<Library>>,
  samples: readonly Sample[],
): Contestant[] {
  const signed = inTurn(samples, 0)
  return Object.entries(calls).map(([operation, call]) => {
    for (const sample of [signed, { ...signed, message: random() }]) {
      if (String(call(library, sample)) !== String(call(ecc as Signer as Library, sample))) {
        throw new Error(`${who} disagrees on ${operation}`)
      }
    }
    return once(`${operation}: ${who}`, (index) => call(library, inTurn(samples, index)))
  })
}

/** The contestants of a library that has both schemes. */
export function signingBothWays(who: string, signer: Signer, wants: RaceSetting['wants']) {
  const calls = {
    ...(wants('signatures: Schnorr') && schnorrCalls),
    ...(wants('signatures: ECDSA') && ecdsaCalls),
  }
  return signing(who, signer, calls, signingSamples())
}
