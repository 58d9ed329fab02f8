/** After any call of the public API, failed ones included, linear memory shows nothing of its secret. */
import { createHash } from 'node:crypto'
import { describe, expect, test, vi } from 'vitest'
import {
  BATCH_CAPACITY,
  SMALLEST_BATCH,
  SMALLEST_FIXED_BATCH,
} from '../../src/crypto/common/layout.js'
import { p503, p751 } from '../../src/entries/insecure-sidh.js'
import { exportKey, importKey } from '../../src/entries/keys.js'
import { allCurves } from '../../src/generated/all-curves.js'
import { thrownBy } from '../support/bytes.js'
import { watchModules } from '../support/memories.js'
import { IN_CI } from '../support/sweeps.js'
import { unlessRefused } from './support.js'

const noise = (label, length) =>
  createHash('shake256', { outputLength: length }).update(label).digest()

/**
 * Memory that is the same, byte for byte, after the same call with two unrelated secrets holds
 * neither of them in any form: no digits, no limbs, no product.
 */
function leavesNoTrace(watched, secrets, call) {
  const [first, second] = secrets.map((secret) => {
    call(secret)
    return watched.snapshot()
  })
  return first.equals(second)
}

function refused(call) {
  return (secret) => expect(unlessRefused(() => call(secret))).toBeUndefined()
}

const oneOfEachKind = ['P-256', 'X25519', 'B-163', 'K-163']

describe.each(allCurves)('$name', (curve) => {
  const watched = watchModules(() => curve.keygen())
  const secretOf = (label) => curve.utils.randomSecretKey(noise(label, curve.lengths.seed))
  const secrets = ['first', 'second'].map(secretOf)
  const peer = curve.getPublicKey(secretOf('peer'), false)
  const isSec1 = 'convertPublicKey' in curve
  const invalid = isSec1
    ? peer.map((byte, i) => (i === 9 ? byte ^ 1 : byte))
    : new Uint8Array(peer.length)
  const outOfRange = (secret) => secret.slice().fill(255, 0, -6)
  const bare = 'multiplyCollapsed' in curve ? 'collapsed' : 'compact'

  const prepared = curve.prepare(peer)

  const calls = {
    keygenMany: () => curve.keygenMany(SMALLEST_FIXED_BATCH + 1),
    'a prepared key': (secret) => prepared.deriveSecret(secret),
    'a prepared key with many secrets': (secret) =>
      prepared.deriveSecrets(Array(SMALLEST_FIXED_BATCH + 1).fill(secret)),
    keygen: () => curve.keygen(),
    getPublicKey: (secret) => curve.getPublicKey(secret),
    getSharedSecret: (secret) => curve.getSharedSecret(secret, peer),
    deriveSecret: (secret) => curve.deriveSecret(secret, peer),
    'a small batch': (secret) => curve.deriveSecrets(secret, [peer, invalid, peer]),
    ...((IN_CI || oneOfEachKind.includes(curve.name)) && {
      'a batch in two parts': (secret) =>
        curve.deriveSecrets(secret, Array(BATCH_CAPACITY + 3).fill(peer)),
    }),
    'a batch whose points are secret': (secret) =>
      curve.deriveSecrets(secrets[0], Array(SMALLEST_BATCH + 1).fill(curve.getPublicKey(secret))),
    'an invalid peer': refused((secret) => curve.deriveSecret(secret, invalid)),
    'a short peer': refused((secret) => curve.deriveSecret(secret, peer.subarray(3))),
    'a key file': (secretKey) => importKey(curve, exportKey({ curve, secretKey }, 'pkcs8-pem')),
    ...(isSec1 && {
      'a batch of whole points': (secret) =>
        curve.deriveSecrets(secret, Array(SMALLEST_BATCH + 1).fill(peer), { output: 'compressed' }),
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
    const call = (secret) => {
      const copy = vi
        .spyOn(Uint8Array.prototype, 'subarray')
        .mockImplementation(function (start, end) {
          if (watched.shares(this)) throw new RangeError('Array buffer allocation failed')
          return new Uint8Array(this.buffer, start, Math.min(end, this.length) - start)
        })
      const { message } = thrownBy(() => curve.deriveSecrets(secret, [peer]))
      copy.mockRestore()
      expect(message).toMatch(/allocation/)
    }
    expect(leavesNoTrace(watched, secrets, call)).toBe(true)
  })

  test('the memory watched is the one that holds the secrets during a call', () => {
    const holds = (bytes) => watched.holds(bytes.subarray(1, -1))
    const shared = curve.deriveSecret(secrets[0], peer)
    const seen = []
    watched.beforeEachWipe(
      () => seen.push(holds(secrets[0]), holds(shared)),
      () => curve.deriveSecret(secrets[0], peer),
    )
    expect([...seen, holds(secrets[0]), holds(shared)]).toEqual([true, true, false, false])
  })
})

describe.each([p503, p751])('SIDH on $name', (sidh) => {
  const watched = watchModules(() => sidh.backend())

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
