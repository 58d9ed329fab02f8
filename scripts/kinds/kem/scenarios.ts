/** Every call of an ML-KEM module, each with its public inputs fixed and its secrets varied. */
import {
  EXPANDED_ALL,
  EXPANDED_MATRIX,
  EXPANDED_NOTHING,
  HYBRID_BYTES,
  KEY_SEED_BYTES,
  SECRET_BYTES,
} from '../../../src/crypto/kem/layout.js'
import type { Exports } from '../../evidence/check.js'
import { noise, outcome, range, type Scenario } from '../../evidence/scenarios.js'
import { numberOf, type WasmModule } from '../../wasm/module.js'
import { seedWhere } from './rare-seeds.js'

/** Only the seed of the matrix, ρ, is ever declassified. */
const RHO_BYTES = 32

const anyBytes = (length: number): Buffer[] => [
  ...range(8).map((i) => noise(`secret ${i}`, length)),
  ...[0x00, 0xff, 0x55].map((byte) => Buffer.alloc(length, byte)),
]

function flipped(bytes: Uint8Array, index: number): Buffer {
  const copy = Buffer.from(bytes)
  copy.writeUInt8(copy.readUInt8(index) ^ 1, index)
  return copy
}

export function kemScenarios(wasm: Exports, module: WasmModule): Scenario[] {
  const constant = (name: string) => numberOf(module, name)
  const address = (buffer: string) => wasm.call(`${buffer}_address`)
  const write = (buffer: string, bytes: Uint8Array) => wasm.memory.set(bytes, address(buffer))
  const read = (buffer: string, length: number) =>
    Buffer.from(wasm.memory.subarray(address(buffer), address(buffer) + length))
  const show = (buffer: string, length: number) => outcome(wasm, 0, address(buffer), length)
  const [publicBytes, secretBytes, cipherBytes] = ['PUBLIC_KEY', 'SECRET_KEY', 'CIPHERTEXT'].map(
    (name) => constant(`${name}_BYTES`),
  ) as [number, number, number]
  const vectorBytes = publicBytes - RHO_BYTES

  function expect(status: string, name: string, ...args: number[]): void {
    const got = wasm.call(name, ...args)
    if (got !== constant(`STATUS_${status}`)) throw new Error(`${name} gave the status ${got}`)
  }

  /** The scenarios of one key pair. The first run's ρ is given to the others, so `seed` is first. */
  function withKey(label: string, seed: Buffer): Scenario[] {
    write('seed', seed)
    wasm.call('keygen')
    const [secretKey, publicKey] = [
      read('secret_key', secretBytes),
      read('public_key', publicBytes),
    ]
    expect('OK', 'prepare')
    const prepared = read('prepared', address('prepared_end') - address('prepared'))
    expect('OK', 'encapsulate', EXPANDED_ALL)
    const cipherText = read('ciphertext', cipherBytes)
    wasm.call('wipe')

    // A secret here is s, z and a ciphertext. The first decrypts, and the others are rejected for a
    // difference at the start, at the end or everywhere. Nothing may tell them apart.
    const [s, z] = [secretKey.subarray(0, vectorBytes), secretKey.subarray(-SECRET_BYTES)]
    const attempts = [
      ...[cipherText, flipped(cipherText, 0), flipped(cipherText, cipherBytes - 1)].map((sent) =>
        Buffer.concat([s, z, sent]),
      ),
      ...anyBytes(vectorBytes + SECRET_BYTES).map((other) => Buffer.concat([other, cipherText])),
    ]
    /** A copy of the key with another s and z. */
    function withSecrets(key: Uint8Array, secrets: Uint8Array): Uint8Array {
      const whole = Uint8Array.from(key)
      whole.set(secrets.subarray(0, vectorBytes))
      whole.set(secrets.subarray(vectorBytes), secretBytes - SECRET_BYTES)
      return whole
    }
    const decapsulation = (known: number, status: string, key: Uint8Array): Scenario => ({
      name: `decapsulate(${known}) with ${label}, giving ${status}`,
      secrets: attempts,
      run(attempt) {
        write('secret_key', withSecrets(key, attempt.subarray(0, -cipherBytes)))
        write('ciphertext', attempt.subarray(-cipherBytes))
        if (known === EXPANDED_ALL) write('prepared', prepared)
        expect(status, 'decapsulate', known)
        return show('shared', SECRET_BYTES)
      },
    })
    const encapsulation = (known: number, status: string, key: Uint8Array): Scenario => ({
      name: `encapsulate(${known}) with ${label}, giving ${status}`,
      secrets: anyBytes(SECRET_BYTES),
      run(message) {
        write('seed', message)
        write('public_key', key)
        if (known === EXPANDED_ALL) expect(status, 'prepare')
        expect(status, 'encapsulate', known)
        return show('ciphertext', cipherBytes) + show('shared', SECRET_BYTES)
      },
    })
    const keyCheck = (status: string, key: Uint8Array): Scenario => ({
      name: `check_secret_key with ${label}, giving ${status}`,
      secrets: anyBytes(vectorBytes + SECRET_BYTES),
      run(secret) {
        write('secret_key', withSecrets(key, secret))
        expect(status, 'check_secret_key')
        return show('public_key', publicBytes)
      },
    })
    return [
      {
        name: `keygen with ${label}`,
        secrets: [seed, ...anyBytes(KEY_SEED_BYTES)],
        declassifies: RHO_BYTES,
        run(secret) {
          write('seed', secret)
          wasm.call('keygen')
          return show('secret_key', secretBytes)
        },
      },
      keyCheck('OK', secretKey),
      keyCheck('INVALID_SECRET_KEY', flipped(secretKey, vectorBytes)),
      encapsulation(EXPANDED_NOTHING, 'OK', publicKey),
      encapsulation(EXPANDED_ALL, 'OK', publicKey),
      encapsulation(EXPANDED_NOTHING, 'OUT_OF_RANGE', Buffer.alloc(publicBytes, 0xff)),
      decapsulation(EXPANDED_NOTHING, 'OK', secretKey),
      decapsulation(EXPANDED_ALL, 'OK', secretKey),
      decapsulation(EXPANDED_NOTHING, 'INVALID_SECRET_KEY', flipped(secretKey, vectorBytes)),
      decapsulation(EXPANDED_ALL, 'KEY_MISMATCH', flipped(secretKey, vectorBytes)),
    ]
  }

  /** The ciphertext is made for the key of each run, and then spoilt for seeds that begin odd. */
  const hybridDecapsulation: Scenario = {
    name: 'hybrid_keygen and decapsulate',
    secrets: anyBytes(SECRET_BYTES),
    declassifies: RHO_BYTES,
    run(seed) {
      write('seed', seed)
      wasm.call('hybrid_keygen', HYBRID_BYTES)
      expect('OK', 'encapsulate', EXPANDED_NOTHING)
      if ((seed[0] as number) % 2) write('ciphertext', flipped(read('ciphertext', cipherBytes), 0))
      expect('OK', 'decapsulate', EXPANDED_MATRIX)
      return show('shared', SECRET_BYTES) + show('hybrid', HYBRID_BYTES)
    },
  }

  // Less than a block, a whole one, and more with an unfinished word.
  const combinations = [134, 136, HYBRID_BYTES - 1].map(
    (length): Scenario => ({
      name: `hybrid_combine(${length})`,
      secrets: anyBytes(length),
      run(parts) {
        write('hybrid', parts)
        wasm.call('hybrid_combine', length)
        return show('shared', SECRET_BYTES)
      },
    }),
  )

  const rank = constant('RANK')
  const usual = seedWhere(rank, (short) => short.length === 0)
  const rare = seedWhere(rank, (short) => short.length > 0)
  return [
    ...withKey('a usual key', usual),
    ...withKey('a key that needs a fourth block', rare),
    hybridDecapsulation,
    ...combinations,
  ]
}
