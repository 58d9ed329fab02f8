/**
 * ML-KEM-768 of @oqs/liboqs-js. Its own loader imports a computed path, which no bundler follows, so
 * this starts the same module by hand and hands it to the library's class.
 */
import { MLKEM768 } from '@oqs/liboqs-js/kem'
// @ts-expect-error The package has no types for this file.
import startModule from '../../node_modules/@oqs/liboqs-js/dist/ml-kem-768.min.js'
import type { KemSteps } from './kem-contestants.js'

export async function liboqsSteps(): Promise<KemSteps> {
  const module = await startModule()
  module._OQS_init()
  const name = module._malloc(16)
  module.stringToUTF8('ML-KEM-768', name, 16)
  const kem = new MLKEM768(module, module._OQS_KEM_new(name))
  return {
    keygen: () => kem.generateKeyPair(),
    encapsulate({ publicKey }) {
      const { ciphertext, sharedSecret } = kem.encapsulate(publicKey)
      return { cipherText: ciphertext, sharedSecret }
    },
    decapsulate: ({ cipherText, secretKey }) => kem.decapsulate(cipherText, secretKey),
  }
}
