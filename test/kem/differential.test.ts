/** Seeded comparisons with @noble/post-quantum, on honest inputs and on the edges. */
import { createHash } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { seedWhere } from '../../scripts/kinds/kem/rare-seeds.js'
import { thrownBy, toHex } from '../support/bytes.js'
import { IN_CI } from '../support/sweeps.js'
import { flipped, hybrids, kems, levels, nobleOf, noise, withCoefficient } from './support.js'

const scale = IN_CI ? 40 : 1

/** As hex, which compares much faster than arrays do. */
function expectSame(ours, theirs) {
  const inHex = (value) =>
    value instanceof Uint8Array
      ? Buffer.from(value).toString('hex')
      : Object.fromEntries(Object.entries(value).map(([name, bytes]) => [name, inHex(bytes)]))
  expect(inHex(ours)).toEqual(inHex(theirs))
}

/** A whole exchange, and then a ciphertext with one wrong bit in its ML-KEM part. */
function compareExchange(kem, seed, randomness, bit) {
  const noble = nobleOf(kem)
  const keys = noble.keygen(seed)
  const sent = noble.encapsulate(keys.publicKey, randomness)
  const wrong = flipped(sent.cipherText, bit)
  const rejection = noble.decapsulate(wrong, keys.secretKey)
  expectSame(kem.keygen(seed), kem.prepare ? { ...keys, seed } : keys)
  expectSame(kem.getPublicKey(keys.secretKey), keys.publicKey)
  const fresh = { ...kem, encapsulate: (random) => kem.encapsulate(keys.publicKey, random) }
  for (const way of [fresh, ...(kem.prepare ? [kem.prepare(keys.publicKey)] : [])]) {
    expectSame(way.encapsulate(randomness), sent)
    expectSame(way.decapsulate(sent.cipherText, keys.secretKey), sent.sharedSecret)
    expectSame(way.decapsulate(wrong, keys.secretKey), rejection)
  }
}

test.each(kems)("$name has noble's lengths and answers", (kem) => {
  expect(kem.lengths).toEqual(nobleOf(kem).lengths)
  expect(kem.info).toEqual(nobleOf(kem).info)
  for (let i = 0; i < (kem.prepare ? 50 : 4) * scale; i++) {
    const bit = noise(`bit ${i}`, 4).readUInt32LE() % (8 * 768)
    compareExchange(
      kem,
      noise(i + kem.name, kem.lengths.seed),
      noise(`${i}`, kem.lengths.msgRand),
      bit,
    )
  }
})

describe.each(levels)('$name', (kem) => {
  const noble = nobleOf(kem)
  const rank = (kem.lengths.publicKey - 32) / 384
  const message = noise('message', 32)
  const { secretKey, publicKey } = kem.keygen(noise('keys', 64))

  test('keys whose matrix needs a fourth block: in the first entry, the last, and in two', () => {
    const wishes = [
      (short) => short.includes(0),
      (short) => short.includes(rank * rank - 1),
      (short) => short.includes(1), // off the diagonal, where row and column could be swapped
      (short) => short.length > 1,
    ]
    for (const wanted of wishes) compareExchange(kem, seedWhere(rank, wanted), message, 0)
  })

  test('a wrong bit in any byte of a ciphertext gives the secret of implicit rejection', () => {
    const { cipherText } = kem.encapsulate(publicKey, message)
    for (let byte = 0; byte < cipherText.length; byte++) {
      const wrong = flipped(cipherText, 8 * byte + (byte % 8))
      const hash = createHash('shake256', { outputLength: 32 }).update(secretKey.subarray(-32))
      expect(toHex(kem.decapsulate(wrong, secretKey))).toBe(hash.update(wrong).digest('hex'))
    }
  })

  test('the modulus check sees every coefficient, and passes 3328', () => {
    for (let index = 0; index < 256 * rank; index++) {
      const key = withCoefficient(publicKey, index, index % 3 ? 3329 : 4095)
      expect(thrownBy(() => kem.encapsulate(key, message)).code).toBe('out-of-range')
    }
    let largest = publicKey
    for (let index = 0; index < 256 * rank; index++) largest = withCoefficient(largest, index, 3328)
    expectSame(kem.encapsulate(largest, message), noble.encapsulate(largest, message))
  })

  test('extreme ciphertexts, with secret keys whose coefficients are extreme or unreduced', () => {
    const end = kem.lengths.secretKey - 64
    for (const keyByte of [0x00, 0xff, 0xd0]) {
      const key = secretKey.slice().fill(keyByte, 0, end - 32)
      key.set(
        createHash('sha3-256')
          .update(key.subarray(384 * rank, end))
          .digest(),
        end,
      )
      for (const byte of [0x00, 0xff, 0x80, 0x55]) {
        const cipherText = new Uint8Array(kem.lengths.cipherText).fill(byte)
        expectSame(kem.decapsulate(cipherText, key), noble.decapsulate(cipherText, key))
      }
    }
  })

  test('a secret coefficient of q or more stands for its residue, and still decrypts', () => {
    const { cipherText, sharedSecret } = kem.encapsulate(publicKey, message)
    let key = Buffer.from(secretKey)
    for (let index = 0; index < 256 * rank; index += 2) {
      const value = key.readUInt16LE(1.5 * index) & 0xfff
      if (value + 3329 < 4096) key = withCoefficient(key, index, value + 3329)
    }
    expect(key.equals(secretKey)).toBe(false)
    expectSame(kem.decapsulate(cipherText, key), sharedSecret)
  })
})

test('on P-256, pieces of the randomness that are out of range are passed over', () => {
  const kem = hybrids.find(({ name }) => name === 'MLKEM768-P256')
  const randomness = noise('randomness', kem.lengths.msgRand).fill(0xff, 32, 96).fill(0, 96, 128)
  compareExchange(kem, noise('seed', 32), randomness, 0)
})
