/** Copies of the KEMs of @noble/post-quantum that run on ours. None of them takes hex. */
import type { Kem, MlKem, PreparedKemKey } from '../../kem/types.js'
import { optionalBytes, plainBytes, taking } from './arguments.js'
import { copyOf, decline, type Method, type Origin, serve, served } from './serve.js'

const kemMethods = (ours: Kem) => ({
  getPublicKey: taking(1, (secretKey) => ours.getPublicKey(plainBytes(secretKey))),
  encapsulate: taking(2, (publicKey, randomness) =>
    ours.encapsulate(plainBytes(publicKey), optionalBytes(randomness)),
  ),
  decapsulate: taking(2, (cipherText, secretKey) =>
    ours.decapsulate(plainBytes(cipherText), plainBytes(secretKey)),
  ),
})

type NoblePrepared = Record<'encapsulate' | 'decapsulate' | 'clean', Method>
type NobleMlKem = { prepare(publicKey: Uint8Array): NoblePrepared }

/** noble prepares the key too, but only once a call is left to it. */
function preparedKey(noble: NobleMlKem, ours: PreparedKemKey, name: string): object {
  const publicKey = ours.publicKey.slice()
  let theirs: NoblePrepared | undefined
  let isCleaned = false
  const method =
    (key: keyof NoblePrepared, onKernels: Method): Method =>
    (...args) =>
      serve(
        `${name}.prepare().${key}`,
        () => onKernels(...args),
        () => {
          theirs ??= noble.prepare(publicKey)
          if (isCleaned) theirs.clean()
          return theirs[key](...args)
        },
      )
  return Object.freeze({
    publicKey: ours.publicKey,
    encapsulate: method(
      'encapsulate',
      taking(1, (randomness) => ours.encapsulate(optionalBytes(randomness))),
    ),
    decapsulate: method(
      'decapsulate',
      taking(2, (cipherText, secretKey) =>
        ours.decapsulate(plainBytes(cipherText), plainBytes(secretKey)),
      ),
    ),
    clean() {
      isCleaned = true
      ours.clean()
    },
  })
}

export const mlKem = (noble: object, ours: MlKem, { name }: Origin): object =>
  copyOf(noble, () =>
    served(name, noble, {
      ...kemMethods(ours),
      keygen: taking(1, (given) => {
        const { publicKey, secretKey, seed } = ours.keygen(optionalBytes(given))
        // noble gives no seed, so nobody else could erase this copy.
        seed.fill(0)
        return { publicKey, secretKey }
      }),
      prepare: taking(1, (publicKey) =>
        preparedKey(noble as NobleMlKem, ours.prepare(plainBytes(publicKey)), name),
      ),
    }),
  )

export function hybridKem(noble: object, ours: Kem, { name, minor }: Origin): object {
  const methods = kemMethods(ours)
  const keygen = taking(1, (given) => {
    const seed = optionalBytes(given)
    // Before 0.7, noble's secret key is the caller's own array, and no copy of it.
    const isAliased = seed && minor < 7
    return isAliased ? { secretKey: seed, publicKey: ours.getPublicKey(seed) } : ours.keygen(seed)
  })
  const encapsulate: Method = (...args) =>
    args[1] !== undefined && minor < 6
      ? decline("before 0.6, noble may erase the caller's randomness")
      : methods.encapsulate(...args)
  return copyOf(noble, () => served(name, noble, { ...methods, keygen, encapsulate }))
}
