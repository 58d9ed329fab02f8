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
      constants: signatureConstants(curve, primeFieldBuild(curve.field, 'simd')),
      stackBytes: 6144,
    }),
  ),
} satisfies Kind
