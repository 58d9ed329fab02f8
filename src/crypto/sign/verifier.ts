import baseline from '../../generated/wasm/secp256k1-verify.js'
import relaxed from '../../generated/wasm/secp256k1-verify-relaxed.js'
import { backendLoader } from '../../runtime/backend.js'
import { fromHex } from '../../runtime/bytes.js'
import { schnorrVerify, startVerifier, type Verifier } from './verify-abi.js'

/**
 * The relaxed build, if this engine can be trusted with it. It must pass the probe for fused
 * multiply-adds, and accept test vector 0 of BIP-340.
 */
function startRelaxed(): Verifier | null {
  const candidate = startVerifier(relaxed, 32)
  if (!candidate.exports.relaxed_is_sound?.()) return null
  const isRight = schnorrVerify(candidate, {
    signature: fromHex(
      'e907831f80848d1069a5371b402410364bdf1c5f8307b0084c55f1ce2dca8215' +
        '25f66a4a85ea8b71e482a74f382d2ce5ebeee8fdb2172f477df4900d310536c0',
    ),
    message: new Uint8Array(32),
    publicKey: fromHex('f9308a019258c31049344f85f89d5229b531c845836f99b08601f113bce036f9'),
  })
  return isRight ? candidate : null
}

/** The module that verifies on secp256k1, started on first use. */
export const verifier: () => Verifier = /* @__PURE__ */ backendLoader(
  () => startVerifier(baseline, 32),
  startRelaxed,
)
