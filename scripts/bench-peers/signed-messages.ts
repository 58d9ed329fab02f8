import { schnorr } from '../../src/entries/schnorr.js'

const random = () => crypto.getRandomValues(new Uint8Array(32))

/** Messages of 32 bytes, each signed by BIP-340 with a key of its own. */
export const signedMessages = (count: number) =>
  Array.from({ length: count }, () => {
    const [keys, message, auxRand] = [schnorr.keygen(), random(), random()]
    return { ...keys, message, auxRand, signature: schnorr.sign(message, keys.secretKey, auxRand) }
  })
