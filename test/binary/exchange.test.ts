import { createECDH, ECDH } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { frobeniusEigenvalue } from '../../scripts/kinds/exchange/koblitz.js'
import {
  forms,
  fromHex,
  optionsFor,
  outcome,
  referenceCurve,
  referenceField,
  toBytes,
  toHex,
} from './reference.js'
import { prebuilt, shippedCurves } from './support.js'

describe.each(shippedCurves)('$name', ({ id, curve, parameters, opensslName }) => {
  const { field, gx, gy, n, h } = parameters
  const { size, add, pointsAt, encode, pointOfOrderTwo } = referenceCurve(parameters)
  const generator = { x: gx, y: gy }

  function openssl(secretKey) {
    const ecdh = createECDH(opensslName)
    ecdh.setPrivateKey(secretKey)
    return ecdh
  }

  test('agrees with node:crypto on random keys and on the smallest and largest', () => {
    const edges = [1n, 2n, 3n, n - 2n, n - 1n].map((k) => toBytes(k, size))
    const random = Array.from({ length: 25 }, () => curve.utils.randomSecretKey())
    for (const secretKey of [...edges, ...random]) {
      const ours = openssl(secretKey)
      expect(toHex(curve.getPublicKey(secretKey, false))).toBe(ours.getPublicKey('hex'))
      expect(toHex(curve.getPublicKey(secretKey))).toBe(ours.getPublicKey('hex', 'compressed'))
      const peerKey = createECDH(opensslName).generateKeys()
      const expected = toHex(ours.computeSecret(peerKey))
      for (const form of forms) {
        const key = curve.convertPublicKey(peerKey, form)
        expect(toHex(curve.deriveSecret(secretKey, key, optionsFor(form)))).toBe(expected)
      }
    }
  })

  // The last addition of the τ-adic method meets equal points only if k is twice a table entry.
  test.runIf(parameters.b === 1n)('agrees with node:crypto on every small r + sτ', () => {
    const lambda = frobeniusEigenvalue(parameters)
    expect(
      openssl(toBytes(lambda, size))
        .getPublicKey('hex')
        .slice(2, 2 + 2 * size),
    ).toBe(toHex(toBytes(referenceField(field).multiply(gx, gx), size)))
    for (let r = -10n; r <= 10n; r++) {
      for (let s = -6n; s <= 6n; s += 2n) {
        const k = (((r + s * lambda) % n) + n) % n
        if (k === 0n) continue
        const secretKey = toBytes(k, size)
        expect(toHex(curve.getPublicKey(secretKey, false))).toBe(
          openssl(secretKey).getPublicKey('hex'),
        )
      }
    }
  })

  test('gives the whole shared point in every form', () => {
    const peerSecret = n / 3n
    const peer = openssl(toBytes(peerSecret, size))
    for (const k of [1n, 2n, n / 5n, n / 7n, n - 2n, n - 1n]) {
      const secretKey = toBytes(k, size)
      const shared = openssl(toBytes((k * peerSecret) % n, size))
      for (const form of ['uncompressed', 'compressed']) {
        const key = peer.getPublicKey(null, form)
        expect(toHex(curve.getSharedSecret(secretKey, key, false))).toBe(shared.getPublicKey('hex'))
        expect(toHex(curve.getSharedSecret(secretKey, key))).toBe(
          shared.getPublicKey('hex', 'compressed'),
        )
      }
      const collapsed = curve.convertPublicKey(peer.getPublicKey(), 'collapsed')
      expect(curve.multiplyCollapsed(secretKey, collapsed)).toEqual(
        curve.convertPublicKey(shared.getPublicKey(), 'collapsed'),
      )
    }
  })

  test('keeps a collapsed point under 1, and flips its last bit under n - 1', () => {
    const { collapsed } = encode(generator)
    const negated = encode({ x: gx, y: gx ^ gy }).collapsed
    expect(negated).toEqual(collapsed.with(-1, collapsed.at(-1) ^ 1))
    expect(curve.multiplyCollapsed(toBytes(1n, size), collapsed)).toEqual(collapsed)
    expect(curve.multiplyCollapsed(toBytes(n - 1n, size), collapsed)).toEqual(negated)
    expect(curve.multiplyCollapsed(toBytes(n - 1n, size), negated)).toEqual(collapsed)
  })

  test('converts between all three forms', () => {
    for (let i = 0; i < 20; i++) {
      const uncompressed = createECDH(opensslName).generateKeys()
      const keys = {
        uncompressed,
        compressed: ECDH.convertKey(uncompressed, opensslName, undefined, undefined, 'compressed'),
        collapsed: curve.convertPublicKey(uncompressed, 'collapsed'),
      }
      for (const from of forms) {
        for (const to of forms) {
          expect(toHex(curve.convertPublicKey(keys[from], to, optionsFor(from)))).toBe(
            toHex(keys[to]),
          )
        }
      }
    }
  })

  /** [form, key, code] for each way in which a well-framed key can be invalid. */
  function invalidKeys() {
    const valid = encode(generator)
    const withSpareBit = (key, index) => key.with(index, key[index] | (1 << (field.m % 8)))
    // Of order 2n: a double only where the cofactor is 4, and only doubles can be collapsed.
    const shifted = encode(add(generator, pointOfOrderTwo))
    // Only low bits above bit 0 change, which keeps the trace, so this x survives collapsing.
    let twist = gx
    while (pointsAt(twist).length > 0) twist += 2n
    const keys = [
      ['uncompressed', withSpareBit(valid.uncompressed, 1), 'out-of-range'],
      ['uncompressed', withSpareBit(valid.uncompressed, 1 + size), 'out-of-range'],
      ['compressed', withSpareBit(valid.compressed, 1), 'out-of-range'],
      ['collapsed', withSpareBit(valid.collapsed, 0), 'out-of-range'],
      ['uncompressed', encode(pointOfOrderTwo).uncompressed, 'x-zero'],
      ['compressed', encode(pointOfOrderTwo).compressed, 'x-zero'],
      ['collapsed', toBytes(0n, size), h === 4 ? 'x-zero' : undefined],
      ...forms.map((form) => [form, encode({ x: twist, y: gy })[form], 'not-on-curve']),
      ['uncompressed', shifted.uncompressed, 'wrong-subgroup'],
      ['compressed', shifted.compressed, 'wrong-subgroup'],
      ['collapsed', shifted.collapsed, h === 4 ? 'wrong-subgroup' : undefined],
    ]
    return keys.filter(([, , code]) => code)
  }

  test('names what is wrong with a key, and leaves the rest of a batch alone', () => {
    const { secretKey, publicKey } = curve.keygen()
    const secret = publicKey.slice(1) // the peer is the generator
    const valid = encode(generator)
    for (const [form, key, code] of invalidKeys()) {
      const options = optionsFor(form)
      const calls = [
        () => curve.deriveSecret(secretKey, key, options),
        () => curve.deriveSecret(secretKey, key, { ...options, cofactor: true }),
        () =>
          form === 'collapsed'
            ? curve.multiplyCollapsed(secretKey, key)
            : curve.getSharedSecret(secretKey, key),
        ...forms.map((to) => () => curve.convertPublicKey(key, to, options)),
      ]
      expect(calls.map(outcome), form).toEqual(calls.map(() => code))
      const batch = [valid[form], key, valid[form]]
      expect(curve.deriveSecrets(secretKey, batch, options)).toEqual([secret, null, secret])
    }
  })

  test('takes a batch of mixed forms that is longer than one call holds', () => {
    const { secretKey } = curve.keygen()
    const peers = Array.from({ length: 7 }, () => curve.utils.randomSecretKey()).map(openssl)
    const secrets = peers.map((peer) =>
      toHex(openssl(secretKey).computeSecret(peer.getPublicKey())),
    )
    const keys = Array.from({ length: 513 }, (_, i) =>
      peers[i % 7].getPublicKey(null, forms[i % 2]),
    )
    expect(curve.deriveSecrets(secretKey, keys).map(toHex)).toEqual(
      keys.map((_, i) => secrets[i % 7]),
    )
  })

  test('turns a seed into (seed mod (n - 1)) + 1', () => {
    const length = curve.lengths.seed
    const largest = 256n ** BigInt(length) - 1n
    for (const seed of [
      0n,
      n - 2n,
      n - 1n,
      n,
      largest,
      largest / 7n,
      largest - (largest % (n - 1n)),
    ]) {
      expect(curve.keygen(toBytes(seed, length)).secretKey).toEqual(
        toBytes((seed % (n - 1n)) + 1n, size),
      )
    }
  })

  test('refuses secrets outside 1 … n - 1', () => {
    const { uncompressed, collapsed } = encode(generator)
    for (const secretKey of [toBytes(0n, size), toBytes(n, size), fromHex('ff'.repeat(size))]) {
      const calls = [
        () => curve.getPublicKey(secretKey),
        () => curve.deriveSecret(secretKey, uncompressed),
        () => curve.deriveSecrets(secretKey, [uncompressed]),
        () => curve.multiplyCollapsed(secretKey, collapsed),
      ]
      expect(calls.map(outcome)).toEqual(calls.map(() => 'invalid-secret-key'))
    }
  })

  test('leaves its memory as it found it', () => {
    const { exports } = new WebAssembly.Instance(prebuilt(id))
    const heap = Buffer.from(exports.memory.buffer)
    const fresh = Buffer.from(heap)
    const { uncompressed } = encode(generator)
    const calls = [
      [0, () => exports.public_key(2)],
      ...[0, 1, 2, 4].map((form) => [1, () => exports.multiply(form, 0)]),
      [3, () => exports.multiply_batch(3, 1)],
      [1, () => exports.convert(1)],
    ]
    for (const [count, call] of calls) {
      heap.set(toBytes(n / 3n, size), exports.secret_address())
      heap.set(Buffer.concat(Array(count).fill(uncompressed)), exports.records_address())
      expect(call()).toBe(0)
      exports.wipe()
      expect(heap.equals(fresh)).toBe(true)
    }
  })
})
