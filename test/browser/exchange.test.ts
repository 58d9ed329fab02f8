import { secp256k1 as nobleSecp256k1 } from '@noble/curves/secp256k1.js'
import { beforeAll, describe, expect, test } from 'vitest'
import {
  isSupported,
  p256,
  p384,
  p521,
  secp256k1,
  setBackend,
  x25519,
} from '../../src/entries/index.js'
import { createPool } from '../../src/entries/pool.js'

const { subtle } = crypto

describe.each([
  ['auto', 'relaxed-simd'],
  ['simd', 'simd'],
])('in Chromium, with the back end set to %s', (choice, backend) => {
  beforeAll(() => setBackend(choice))

  test.each([p256, p384, p521, x25519])('$name agrees with WebCrypto', async (curve) => {
    expect([isSupported(), curve.backend()]).toEqual([true, backend])
    const kind = curve === x25519 ? { name: 'X25519' } : { name: 'ECDH', namedCurve: curve.name }
    const { secretKey } = curve.keygen()
    const ours = await subtle.importKey('raw', curve.getPublicKey(secretKey, false), kind, true, [])
    const [peers, expected] = [[], []]
    for (let i = 0; i < 51; i++) {
      const { privateKey, publicKey } = await subtle.generateKey(kind, true, ['deriveBits'])
      const bits = 8 * curve.lengths.secretKey
      peers.push(new Uint8Array(await subtle.exportKey('raw', publicKey)))
      expected.push(
        new Uint8Array(
          await subtle.deriveBits({ name: kind.name, public: ours }, privateKey, bits),
        ),
      )
    }
    expect(peers.map((peer) => curve.deriveSecret(secretKey, peer))).toEqual(expected)
    expect(curve.deriveSecrets(secretKey, peers)).toEqual(expected)
  })

  test('secp256k1, which WebCrypto lacks, agrees with noble', () => {
    const { secretKey, publicKey } = secp256k1.keygen()
    const others = Array.from({ length: 51 }, () => nobleSecp256k1.keygen())
    const peers = others.map((other) => other.publicKey)
    const expected = others.map((other) =>
      nobleSecp256k1.getSharedSecret(other.secretKey, publicKey),
    )
    expect(peers.map((peer) => secp256k1.getSharedSecret(secretKey, peer))).toEqual(expected)
    expect(secp256k1.deriveSecrets(secretKey, peers)).toEqual(
      expected.map((point) => point.slice(1)),
    )
  })
})

test('a pool runs on blob workers, and says what to do once a policy forbids them', async () => {
  const { secretKey } = p256.keygen()
  const peers = Array.from({ length: 1200 }, () => p256.keygen().publicKey)
  const allowed = createPool({ workers: 2 })
  expect(await allowed.deriveSecrets(p256, secretKey, peers)).toEqual(
    p256.deriveSecrets(secretKey, peers),
  )
  await allowed.close()

  const policy = { httpEquiv: 'Content-Security-Policy', content: "worker-src 'self'" }
  document.head.append(Object.assign(document.createElement('meta'), policy))
  const blocked = createPool({ workers: 2 })
  await expect(blocked.deriveSecrets(p256, secretKey, peers)).rejects.toMatchObject({
    code: 'worker-unavailable',
    message: expect.stringMatching(/worker-src blob:.*workerUrl/),
  })

  const served = createPool({ workerUrl: '/dist/pool-worker.js' })
  expect(await served.deriveSecrets(p256, secretKey, peers)).toEqual(
    p256.deriveSecrets(secretKey, peers),
  )
  await Promise.all([blocked.close(), served.close()])
})
