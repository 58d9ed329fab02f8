/** The modules that sign. src/crypto/sign/signer.ts says why they have no relaxed build. */
import type { Kind, WasmModule } from '../../wasm/module.js'
import { primeFieldBuild } from '../../wasm/prime-field.js'
import { signatureConstants, signatureCurves } from './modules.js'

export default {
  modules: signatureCurves.map(
    ([name, curve]): WasmModule => ({
      name: `${name}-sign`,
      kind: 'sign',
      secrecy: 'constant-time',
      entry: 'entry/sign.c',
      constants: {
        ...signatureConstants(curve, primeFieldBuild(curve.field, 'simd')),
        // The only batch is the one that builds the generator's tables.
        BATCH_CAPACITY: 128,
        // A fixed-base product needs three windows, which the smallest toy curve has only at 5 bits.
        WINDOW_BITS: curve.n >= 64n ** 2n ? 6 : 5,
      },
      stackBytes: 6144,
    }),
  ),
} satisfies Kind
