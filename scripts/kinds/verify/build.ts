/** The modules that verify signatures, which see public data only. */
import type { Kind, WasmModule } from '../../wasm/module.js'
import { pairedBuilds } from '../../wasm/prime-field.js'
import { signatureConstants, signatureCurves } from '../sign/modules.js'

export default {
  modules: signatureCurves.flatMap(([name, curve]) =>
    pairedBuilds(curve.field).map(
      ([suffix, field]): WasmModule => ({
        name: `${name}-verify${suffix}`,
        kind: 'verify',
        secrecy: 'none',
        entry: 'entry/verify.c',
        constants: signatureConstants(curve, field),
        stackBytes: 8192,
      }),
    ),
  ),
} satisfies Kind
