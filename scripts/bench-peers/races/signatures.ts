/** BIP-340 and ECDSA on secp256k1, one signature at a time and in lists. */
import { schnorr as noble } from '@noble/curves/secp256k1.js'
import { type Schnorr, type SignedMessage, schnorr } from '../../../src/entries/schnorr.js'
import * as ecc from '../../../src/entries/tiny-secp256k1.js'
import { type Contestant, type Entrants, many, versionsOf } from '../race.js'
import { ecdsaCalls, schnorrCalls, signedMessages, signing, signingSamples } from '../signing.js'

const LIST = 500

const asSigner = ({ sign, verify }: Pick<Schnorr, 'sign' | 'verify'>) => ({
  signSchnorr: sign,
  verifySchnorr: (message: Uint8Array, publicKey: Uint8Array, signature: Uint8Array) =>
    verify(signature, message, publicKey),
})

/** A commit that has no `findInvalid` does both jobs with a `verifyMany` that gives every verdict. */
function listCallsOf(version: Schnorr): Pick<Schnorr, 'verifyMany' | 'findInvalid'> {
  if (Object.hasOwn(version, 'findInvalid')) return version
  const verdicts = (list: readonly SignedMessage[]) =>
    version.verifyMany(list) as unknown as boolean[]
  return {
    verifyMany: (list) => verdicts(list).every(Boolean),
    findInvalid: (list) => verdicts(list).flatMap((isValid, index) => (isValid ? [] : [index])),
  }
}

function lists(versions: [string, Schnorr][]): Contestant[] {
  const valid = signedMessages(LIST)
  const fromFewSigners = signedMessages(LIST, 50)
  /** The entries at these places get a message that they did not sign. */
  const spoilt = (places: number[]) =>
    valid.map((entry, i) => (places.includes(i) ? { ...entry, message: entry.auxRand } : entry))

  return versions.flatMap(([who, version]) => {
    const { verifyMany, findInvalid } = listCallsOf(version)
    const verifying = (label: string, list: SignedMessage[]) => {
      if (!verifyMany(list)) throw new Error(`${who} refuses valid signatures`)
      return many(`Schnorr verifyMany of ${label}: ${who}`, LIST, () => verifyMany(list))
    }
    /** One call searches each list in turn, since the time can depend on where a bad entry is. */
    const finding = (label: string, placesInEach: number[][]) => {
      const each = placesInEach.map(spoilt)
      const search = () => each.map((list) => findInvalid(list))
      if (String(search()) !== String(placesInEach)) throw new Error(`${who} finds other entries`)
      return many(`Schnorr findInvalid of ${LIST}, ${label}: ${who}`, LIST * each.length, search)
    }
    return [
      verifying(`${LIST}`, valid),
      verifying(`${LIST}, 50 signers`, fromFewSigners),
      finding('one bad', [[83], [250], [417]]),
      finding('all bad', [[...valid.keys()]]),
    ]
  })
}

const entrants: Entrants = async (setting) => {
  const contestants: Contestant[] = []
  const samples = signingSamples()
  if (setting.wants('signatures: Schnorr')) {
    const versions = await versionsOf(setting, 'schnorr', 'schnorr', schnorr)
    for (const [who, version] of [...versions, ['noble', noble] as const]) {
      contestants.push(...signing(who, asSigner(version), schnorrCalls, samples))
    }
    contestants.push(...lists(versions))
  }
  if (setting.wants('signatures: ECDSA')) {
    const before = await setting.earlier<typeof ecc>('tiny-secp256k1')
    contestants.push(...signing('curvewatt', ecc, ecdsaCalls, samples))
    if (before) contestants.push(...signing('earlier', before, ecdsaCalls, samples))
  }
  return contestants
}

export default entrants
