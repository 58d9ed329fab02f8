import {
  type SidhParameters,
  type SidhRole,
  sidhFieldBytes,
  sidhSecretBits,
} from '../../catalog/sidh.js'
import { codedError } from '../../errors.js'
import { assertBytes, type Bytes, randomBytes } from '../../runtime/bytes.js'
import type { Instance, WasmSource } from '../../runtime/instantiate.js'
import { runStep, type SidhExports, sidhLoader } from './abi.js'
import type { Sidh, SidhParty } from './types.js'

const NAMES = { alice: ['Alice', 'Bob'], bob: ['Bob', 'Alice'] } as const

/** One side of the exchange, on whichever module `kernel` gives. */
export function sidhParty(
  parameters: SidhParameters,
  role: SidhRole,
  kernel: () => Instance<SidhExports>,
): SidhParty {
  const bits = sidhSecretBits(parameters, role)
  const element = 2 * sidhFieldBytes(parameters)
  const lengths = Object.freeze({
    secretKey: Math.ceil(bits / 8),
    publicKey: 3 * element,
    sharedSecret: element,
  })
  const [self, other] = NAMES[role]
  const secretName = `${self}'s ${parameters.name} secret key`
  const keyName = `${other}'s ${parameters.name} public key`

  /** By status, from 1 on, as wasm/protocol/sidh/sidh.h numbers them. */
  const failures = [
    [
      'invalid-secret-key',
      `${secretName} is out of range: read little-endian, it must be below 2^${bits}.`,
    ],
    ['out-of-range', `${keyName} holds a field value of p or more.`],
    [
      'degenerate-key',
      `${keyName} is degenerate: its points are not the basis that ${self} needs. It is damaged, ` +
        `or was made by ${role} instead of ${other.toLowerCase()}.`,
    ],
  ] as const

  function step(length: number, secretKey: Uint8Array, peerKey?: Uint8Array): Bytes {
    const outcome = runStep(kernel(), role, length, secretKey, peerKey)
    if (typeof outcome !== 'number') return outcome
    const [code, message] = failures[outcome - 1] ?? ['internal', `SIDH gave status ${outcome}.`]
    throw codedError(code, message, RangeError)
  }

  return Object.freeze({
    lengths,
    keygen() {
      const secretKey = randomBytes(lengths.secretKey)
      const top = lengths.secretKey - 1
      secretKey[top] = (secretKey[top] ?? 0) >> (8 * lengths.secretKey - bits)
      return { secretKey, publicKey: step(lengths.publicKey, secretKey) }
    },
    getPublicKey(secretKey: Uint8Array) {
      assertBytes(secretKey, secretName, lengths.secretKey)
      return step(lengths.publicKey, secretKey)
    },
    deriveSecret(secretKey: Uint8Array, otherPublicKey: Uint8Array) {
      assertBytes(secretKey, secretName, lengths.secretKey)
      assertBytes(otherPublicKey, keyName, lengths.publicKey)
      return step(lengths.sharedSecret, secretKey, otherPublicKey)
    },
  })
}

export function sidh(parameters: SidhParameters, baseline: WasmSource, relaxed: WasmSource): Sidh {
  const kernel = sidhLoader(baseline, relaxed)
  return Object.freeze({
    name: parameters.name,
    alice: sidhParty(parameters, 'alice', kernel),
    bob: sidhParty(parameters, 'bob', kernel),
    backend: () => kernel().backend,
  })
}
