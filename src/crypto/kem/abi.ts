/** Moves bytes in and out of an ML-KEM module. wasm/entry/ml_kem.c is the other side. */
import type { MlKemLevel } from '../../catalog/kems.js'
import type { Bytes } from '../../runtime/bytes.js'
import { guardedCall, type Input, type WipeExport } from '../../runtime/guard.js'
import { type Instance, instantiate, type WasmSource } from '../../runtime/instantiate.js'
import { type Outcome, unwrapper } from '../../runtime/status.js'
import type { KeyPair } from '../common/types.js'
import {
  EXPANDED_ALL,
  EXPANDED_MATRIX,
  EXPANDED_NOTHING,
  failures,
  KEY_SEED_BYTES,
  lengthsOf,
  SECRET_BYTES,
} from './layout.js'
import type { Encapsulation, KemLengths } from './types.js'

interface KemExports extends WipeExport {
  seed_address(): number
  secret_key_address(): number
  public_key_address(): number
  ciphertext_address(): number
  shared_address(): number
  hybrid_address(): number
  prepared_address(): number
  prepared_end_address(): number
  keygen(): void
  check_secret_key(): number
  prepare(): number
  encapsulate(known: number): number
  decapsulate(known: number): number
  hybrid_keygen(bytes: number): void
  hybrid_combine(bytes: number): void
}

/** A buffer of the module. */
type Place = readonly [address: number, length: number]

function startKernel(source: WasmSource, lengths: KemLengths) {
  const instance: Instance<KemExports> = instantiate(source)
  const { exports } = instance
  const prepared = exports.prepared_address()
  const places = {
    seed: [exports.seed_address(), KEY_SEED_BYTES],
    shortSeed: [exports.seed_address(), SECRET_BYTES],
    secretKey: [exports.secret_key_address(), lengths.secretKey],
    publicKey: [exports.public_key_address(), lengths.publicKey],
    cipherText: [exports.ciphertext_address(), lengths.cipherText],
    shared: [exports.shared_address(), SECRET_BYTES],
    prepared: [prepared, exports.prepared_end_address() - prepared],
  } satisfies Record<string, Place>
  return { instance, exports, places }
}

export type Kernel = ReturnType<typeof startKernel>

/** A level's module, which starts on first use. ML-KEM and its hybrids share it. */
export interface KemModule {
  readonly name: string
  readonly lengths: KemLengths
  kernel(): Kernel
}

export function kemModule(level: MlKemLevel, source: WasmSource): KemModule {
  const lengths = Object.freeze(lengthsOf(level))
  let kernel: Kernel | undefined
  return { name: level.name, lengths, kernel: () => (kernel ??= startKernel(source, lengths)) }
}

const into = (place: Place, bytes: Uint8Array): Input => [bytes, place[0], place[1]]

const read = ({ instance }: Kernel, place: Place): Bytes =>
  instance.heap.slice(place[0], place[0] + place[1])

export const unwrap = /* @__PURE__ */ unwrapper(failures)

export function keygen(kernel: Kernel, seed: Uint8Array): KeyPair {
  const { instance, exports, places } = kernel
  return guardedCall(instance, [into(places.seed, seed)], () => {
    exports.keygen()
    return { publicKey: read(kernel, places.publicKey), secretKey: read(kernel, places.secretKey) }
  })
}

/** The public key within a secret key that passes the hash check. */
export function publicKeyOf(kernel: Kernel, secretKey: Uint8Array): Outcome<Bytes> {
  const { instance, exports, places } = kernel
  return guardedCall(
    instance,
    [into(places.secretKey, secretKey)],
    () => exports.check_secret_key() || read(kernel, places.publicKey),
  )
}

/** A prepared key: the module's own public data, which no caller may see or change. */
export function prepare(kernel: Kernel, publicKey: Uint8Array): Outcome<Bytes> {
  const { instance, exports, places } = kernel
  const inputs = [into(places.publicKey, publicKey)]
  return guardedCall(instance, inputs, () => exports.prepare() || read(kernel, places.prepared))
}

/** `key` is a public key or, if `isPrepared`, what `prepare` gave. */
export function encapsulate(
  kernel: Kernel,
  key: Uint8Array,
  message: Uint8Array,
  isPrepared = false,
): Outcome<Encapsulation> {
  const { instance, exports, places } = kernel
  return guardedCall(
    instance,
    [into(isPrepared ? places.prepared : places.publicKey, key), into(places.shortSeed, message)],
    () =>
      exports.encapsulate(isPrepared ? EXPANDED_ALL : EXPANDED_NOTHING) || {
        cipherText: read(kernel, places.cipherText),
        sharedSecret: read(kernel, places.shared),
      },
  )
}

export function decapsulate(
  kernel: Kernel,
  cipherText: Uint8Array,
  secretKey: Uint8Array,
  prepared?: Uint8Array,
): Outcome<Bytes> {
  const { instance, exports, places } = kernel
  const inputs = [into(places.cipherText, cipherText), into(places.secretKey, secretKey)]
  if (prepared) inputs.push(into(places.prepared, prepared))
  const known = prepared ? EXPANDED_ALL : EXPANDED_NOTHING
  return guardedCall(
    instance,
    inputs,
    () => exports.decapsulate(known) || read(kernel, places.shared),
  )
}

/**
 * Stretches a hybrid's seed into ML-KEM's keys and the seed of the curve's. The result is the
 * public key or, given a ciphertext, its secret: the secret key never leaves the module.
 */
export function openHybridSeed(
  kernel: Kernel,
  seed: Uint8Array,
  curveSeedBytes: number,
  cipherText?: Uint8Array,
): { result: Bytes; curveSeed: Bytes } {
  const { instance, exports, places } = kernel
  const inputs = [into(places.shortSeed, seed)]
  if (cipherText) inputs.push(into(places.cipherText, cipherText))
  return guardedCall(instance, inputs, () => {
    exports.hybrid_keygen(KEY_SEED_BYTES + curveSeedBytes)
    if (cipherText) exports.decapsulate(EXPANDED_MATRIX)
    return {
      result: read(kernel, cipherText ? places.shared : places.publicKey),
      curveSeed: read(kernel, [exports.hybrid_address() + KEY_SEED_BYTES, curveSeedBytes]),
    }
  })
}

/** SHA3-256 of the parts, which are this package's own arrays and come to at most HYBRID_BYTES. */
export function combine(kernel: Kernel, parts: readonly Uint8Array[]): Bytes {
  const { instance, exports, places } = kernel
  const start = exports.hybrid_address()
  let total = 0
  const inputs = parts.map((part) => {
    const input = into([start + total, part.length], part)
    total += part.length
    return input
  })
  return guardedCall(instance, inputs, () => {
    exports.hybrid_combine(total)
    return read(kernel, places.shared)
  })
}
