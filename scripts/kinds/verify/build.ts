/** The modules that verify signatures, which see public data only. */
import type { Kind, WasmModule } from '../../wasm/module.js'
import { pairedBuilds } from '../../wasm/prime-field.js'
import { tinyToyCurve } from '../../wasm/toy-prime-curves.js'
import { signatureConstants, signatureCurves } from '../sign/modules.js'

/** It has a verifier but no signer, whose fixed-base product needs a longer order. */
export const tinyCurve = [`test/${tinyToyCurve.name}`, tinyToyCurve] as const

export default {
  modules: [...signatureCurves, tinyCurve].flatMap(([name, curve]) =>
    pairedBuilds(curve.field).map(
      ([suffix, field]): WasmModule => ({
        name: `${name}-verify${suffix}`,
        kind: 'verify',
        secrecy: 'none',
        entry: 'entry/verify.c',
        constants: {
          ...signatureConstants(curve, field),
          // Toy curves take narrow windows, so that they too have several.
          GENERATOR_WINDOW_BITS: name === 'secp256k1' ? 8 : 3,
        },
        stackBytes: 8192,
      }),
    ),
  ),
} satisfies Kind
