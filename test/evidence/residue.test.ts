/** After any call of the public API, failed ones included, linear memory shows nothing of its secret. */
import { createHash } from 'node:crypto'
import { afterAll, describe, expect, test, vi } from 'vitest'
import { Kernel } from '../../src/crypto/exchange/abi.js'
import { p503, p751 } from '../../src/entries/insecure-sidh.js'
import { exportKey, importKey } from '../../src/entries/keys.js'
import { allCurves } from '../../src/generated/all-curves.js'
import { unlessRefused } from './support.js'

const memories = []
const { Instance } = WebAssembly
WebAssembly.Instance = class extends Instance {
  constructor(module) {
    super(module)
    memories.push(Buffer.from(this.exports.memory.buffer))
  }
}
afterAll(() => {
  WebAssembly.Instance = Instance
})

/** The memories of the modules that `start` is the first to use. */
function memoriesOf(start) {
  const before = memories.length
  start()
  expect(memories.length).toBeGreaterThan(before)
  return memories.slice(before)
}

const noise = (label, length) =>
  createHash('shake256', { outputLength: length }).update(label).digest()

/**
 * Memory that is the same, byte for byte, after the same call with two unrelated secrets holds
 * neither of them in any form: no digits, no limbs, no product.
 */
function leavesNoTrace(watched, secrets, call) {
  const [first, second] = secrets.map((secret) => {
    call(secret)
    return Buffer.concat(watched)
  })
  return first.equals(second)
}

function refused(call) {
  return (secret) => expect(unlessRefused(() => call(secret))).toBeUndefined()
}

describe.each(allCurves)('$name', (curve) => {
  const watched = memoriesOf(() => curve.keygen())
  const secretOf = (label) => curve.utils.randomSecretKey(noise(label, curve.lengths.seed))
  const secrets = ['first', 'second'].map(secretOf)
  const peer = curve.getPublicKey(secretOf('peer'), false)
  const isSec1 = 'convertPublicKey' in curve
  const invalid = isSec1 ? peer.map((byte, i) => (i === 9 ? byte ^ 1 : byte)) : new Uint8Array(32)
  const outOfRange = (secret) => secret.slice().fill(255, 0, -6)
  const bare = 'multiplyCollapsed' in curve ? 'collapsed' : 'compact'

  const calls = {
    keygen: () => curve.keygen(),
    getPublicKey: (secret) => curve.getPublicKey(secret),
    getSharedSecret: (secret) => curve.getSharedSecret(secret, peer),
    deriveSecret: (secret) => curve.deriveSecret(secret, peer),
    'a small batch': (secret) => curve.deriveSecrets(secret, [peer, invalid, peer]),
    'a batch in two parts': (secret) => curve.deriveSecrets(secret, Array(515).fill(peer)),
    'an invalid peer': refused((secret) => curve.deriveSecret(secret, invalid)),
    'a short peer': refused((secret) => curve.deriveSecret(secret, peer.subarray(3))),
    'a key file': (secretKey) => importKey(curve, exportKey({ curve, secretKey }, 'pkcs8-pem')),
    ...(isSec1 && {
      isValidSecretKey: (secret) => curve.utils.isValidSecretKey(secret),
      'a secret out of range': refused((secret) => curve.deriveSecret(outOfRange(secret), peer)),
      'the same in a batch': refused((secret) => curve.deriveSecrets(outOfRange(secret), [peer])),
      'a converted shared point': (secret) =>
        curve.convertPublicKey(curve.getSharedSecret(secret, peer), bare),
    }),
    ...(bare === 'collapsed' && {
      multiplyCollapsed: (secret) =>
        curve.multiplyCollapsed(secret, curve.convertPublicKey(peer, bare)),
    }),
  }

  test.each(Object.entries(calls))('%s leaves no trace', (_, call) => {
    expect(leavesNoTrace(watched, secrets, call)).toBe(true)
  })

  test('nor does an exception in the middle of a batch', () => {
    const read = vi.spyOn(Kernel.prototype, 'read').mockImplementation(() => {
      throw new RangeError('Array buffer allocation failed')
    })
    const call = (secret) => expect(() => curve.deriveSecrets(secret, [peer])).toThrow(/allocation/)
    try {
      expect(leavesNoTrace(watched, secrets, call)).toBe(true)
    } finally {
      read.mockRestore()
    }
  })

  test('the memory watched is the one that holds the secrets during a call', () => {
    const holds = (bytes) => watched.some((memory) => memory.includes(bytes.subarray(1, -1)))
    const shared = curve.deriveSecret(secrets[0], peer)
    const seen = []
    const { read } = Kernel.prototype
    const spy = vi.spyOn(Kernel.prototype, 'read').mockImplementation(function (...call) {
      seen.push(holds(secrets[0]), holds(shared))
      return read.apply(this, call)
    })
    curve.deriveSecret(secrets[0], peer)
    spy.mockRestore()
    expect([...seen, holds(secrets[0]), holds(shared)]).toEqual([true, true, false, false])
  })
})

describe.each([p503, p751])('SIDH on $name', (sidh) => {
  const watched = memoriesOf(() => sidh.backend())

  test.each([
    ['alice', 'bob'],
    ['bob', 'alice'],
  ])('%s leaves no trace', (role, otherRole) => {
    const party = sidh[role]
    const secrets = ['first', 'second'].map((label) =>
      noise(label, party.lengths.secretKey).fill(0, party.lengths.secretKey - 1),
    )
    const peer = sidh[otherRole].keygen().publicKey
    for (const call of [
      (secret) => party.getPublicKey(secret),
      (secret) => party.deriveSecret(secret, peer),
      refused((secret) => party.deriveSecret(secret, new Uint8Array(peer.length))),
    ]) {
      expect(leavesNoTrace(watched, secrets, call)).toBe(true)
    }
  })
})
