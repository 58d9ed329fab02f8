import source from '../../generated/wasm/secp256k1-sign.js'
import { type Signer, startSigner } from './sign-abi.js'

let running: Signer | undefined

/**
 * The module that signs on secp256k1, started on first use. It has no relaxed build: one wrong
 * product in a deterministic signature can give the key away, so signing uses only instructions
 * whose results WebAssembly defines.
 */
export function signer(): Signer {
  running ??= startSigner(source, 32)
  return running
}
