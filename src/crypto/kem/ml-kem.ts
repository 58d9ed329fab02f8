/** The object of one level of ML-KEM (FIPS 203). */
import { codedError } from '../../errors.js'
import { assertBytes, type Bytes, isBytes, lengthOf } from '../../runtime/bytes.js'
import { withRandomness } from '../../runtime/random.js'
import { publicKeyBytes } from '../common/arguments.js'
import {
  decapsulate,
  encapsulate,
  type KemModule,
  keygen,
  prepare,
  publicKeyOf,
  unwrap,
} from './abi.js'
import type { MlKem, PreparedKemKey, PublicBytes } from './types.js'

export function mlKem({ name, lengths, kernel }: KemModule): MlKem {
  const readPublicKey = (key: PublicBytes) =>
    publicKeyBytes(key, `The ${name} public key`, lengths.publicKey)

  function assertSecretKey(secretKey: Uint8Array): void {
    if (isBytes(secretKey) && lengthOf(secretKey) === lengths.seed) {
      const message = `The ${name} secret key must be ${lengths.secretKey} bytes long. These ${lengths.seed} may be its seed: keygen(seed) expands one.`
      throw codedError('wrong-length', message, RangeError)
    }
    assertBytes(secretKey, `The ${name} secret key`, lengths.secretKey)
  }

  const encapsulateTo = (key: Uint8Array, randomness?: Uint8Array, isPrepared?: boolean) =>
    withRandomness(randomness, `The ${name} randomness`, lengths.msgRand, (message) =>
      unwrap(name, encapsulate(kernel(), key, message, isPrepared)),
    )

  function decapsulateWith(cipherText: PublicBytes, secretKey: Uint8Array, prepared?: Bytes) {
    assertSecretKey(secretKey)
    const bytes = publicKeyBytes(cipherText, `The ${name} ciphertext`, lengths.cipherText)
    return unwrap(name, decapsulate(kernel(), bytes, secretKey, prepared))
  }

  function prepareKey(key: PublicBytes): PreparedKemKey {
    const publicKey = new Uint8Array(readPublicKey(key))
    let prepared: Bytes | undefined = unwrap(name, prepare(kernel(), publicKey))
    function alive(): Bytes {
      if (prepared) return prepared
      throw codedError('key-cleaned', `This prepared ${name} key was used after clean().`)
    }
    return Object.freeze<PreparedKemKey>({
      publicKey,
      encapsulate: (randomness) => encapsulateTo(alive(), randomness, true),
      decapsulate: (cipherText, secretKey) => decapsulateWith(cipherText, secretKey, alive()),
      clean() {
        prepared = undefined
      },
    })
  }

  return Object.freeze<MlKem>({
    name,
    info: Object.freeze({ type: 'ml-kem' }),
    lengths,
    keygen: (given) =>
      withRandomness(given, `The ${name} seed`, lengths.seed, (bytes) => {
        // The keys are made from the copy, so that they match it whatever another thread does.
        const seed = new Uint8Array(bytes)
        const { secretKey, publicKey } = keygen(kernel(), seed)
        return { secretKey, publicKey, seed }
      }),
    getPublicKey(secretKey) {
      assertSecretKey(secretKey)
      return unwrap(name, publicKeyOf(kernel(), secretKey))
    },
    encapsulate: (publicKey, randomness) => encapsulateTo(readPublicKey(publicKey), randomness),
    decapsulate: (cipherText, secretKey) => decapsulateWith(cipherText, secretKey),
    prepare: prepareKey,
  })
}
