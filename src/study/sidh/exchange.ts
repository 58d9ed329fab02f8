import {
  type SidhParameters,
  type SidhRole,
  sidhFieldBytes,
  sidhSecretBits,
} from '../../catalog/sidh.js'
import { assertBytes, type Bytes } from '../../runtime/bytes.js'
import type { Instance, WasmSource } from '../../runtime/instantiate.js'
import { randomBytes } from '../../runtime/random.js'
import { failureOf } from '../../runtime/status.js'
import { runStep, type SidhExports, sidhLoader } from './abi.js'
import { failures, publicKeyBytes } from './layout.js'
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
    publicKey: publicKeyBytes(parameters),
    sharedSecret: element,
  })
  const [self, other] = NAMES[role]
  const secretName = `${self}'s ${parameters.name} secret key`
  const keyName = `${other}'s ${parameters.name} public key`

  function step(secretKey: Uint8Array, peerKey?: Uint8Array): Bytes {
    const outcome = runStep(kernel(), role, lengths, secretKey, peerKey)
    if (typeof outcome !== 'number') return outcome
    throw failureOf(failures, outcome, { self, other, secretName, keyName, bits })
  }

  return Object.freeze({
    lengths,
    keygen() {
      const secretKey = randomBytes(lengths.secretKey)
      const top = lengths.secretKey - 1
      secretKey[top] = (secretKey[top] ?? 0) >> (8 * lengths.secretKey - bits)
      return { secretKey, publicKey: step(secretKey) }
    },
    getPublicKey(secretKey: Uint8Array) {
      assertBytes(secretKey, secretName, lengths.secretKey)
      return step(secretKey)
    },
    deriveSecret(secretKey: Uint8Array, otherPublicKey: Uint8Array) {
      assertBytes(secretKey, secretName, lengths.secretKey)
      assertBytes(otherPublicKey, keyName, lengths.publicKey)
      return step(secretKey, otherPublicKey)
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
