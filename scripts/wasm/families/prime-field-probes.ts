/** Each exchange field over each back end, opened to test/field. */
import * as fields from '../../../src/catalog/prime-fields.js'
import type { Family } from '../module.js'
import { primeFieldHeader } from '../prime-field.js'

export default {
  modules: Object.entries(fields).flatMap(([name, field]) =>
    (['scalar', 'simd', ...(field.fused ? (['fused'] as const) : [])] as const).map((backEnd) => ({
      name: `test/${name}-${backEnd === 'fused' ? 'relaxed' : backEnd}`,
      entry: 'entry/prime_field_probe.c',
      constants: primeFieldHeader(field, backEnd).lines,
      stackBytes: 4096,
    })),
  ),
} satisfies Family
