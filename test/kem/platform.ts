import { expect } from 'vitest'

/** Exchanges with a platform's KEM in both directions, and from one seed. Runs in browsers too. */
export async function expectInteroperation(ours, theirs) {
  for (let i = 0; i < 10; i++) {
    const theirKeys = await theirs.keygen()
    const toThem = ours.encapsulate(theirKeys.publicKey)
    const theirSecret = await theirs.decapsulate(toThem.cipherText, theirKeys.secretKey)
    expect([...theirSecret]).toEqual([...toThem.sharedSecret])

    const seed = crypto.getRandomValues(new Uint8Array(ours.lengths.seed))
    const { secretKey, publicKey } = ours.keygen(seed)
    const { cipherText, sharedSecret } = await theirs.encapsulate(publicKey)
    expect([...ours.decapsulate(cipherText, secretKey)]).toEqual([...sharedSecret])

    cipherText[i] ^= 1
    const rejection = await theirs.decapsulate(cipherText, await theirs.importSeed(seed))
    expect([...ours.decapsulate(cipherText, secretKey)]).toEqual([...rejection])
  }
}
