import { checkResult, sameBytes } from './support.js'
import type { Workload } from './types.js'

/** One side of a Diffie-Hellman exchange. */
interface Party {
  keygen(): { readonly secretKey: Uint8Array; readonly publicKey: Uint8Array }
  deriveSecret(secretKey: Uint8Array, publicKey: Uint8Array): Uint8Array
}

export const wholeExchangeDescription = "Both sides' new key pairs and secrets"

/** All that two parties compute to agree on a secret, with the keys as `keygen` encodes them. */
export function wholeExchange(id: string, alice: Party, bob: Party): Workload {
  function run() {
    const [hers, his] = [alice.keygen(), bob.keygen()]
    return {
      bytesSent: hers.publicKey.length + his.publicKey.length,
      herSecret: alice.deriveSecret(hers.secretKey, his.publicKey),
      hisSecret: bob.deriveSecret(his.secretKey, hers.publicKey),
    }
  }
  const { bytesSent, herSecret, hisSecret } = run()
  checkResult(sameBytes(herSecret, hisSecret), `The two sides of ${id} derived different secrets`)
  return { run, bytesSent }
}
