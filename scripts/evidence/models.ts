/**
 * The back ends of wasm/check restate what the real ones need and give, and nothing derives one
 * from the other. So this pins the code that each was written from, comments and layout aside.
 */
import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { wasmFolder } from '../wasm/toolchain.js'
import { type Check, Finding } from './check.js'

export const MODELS = [
  { real: 'scalar.h', model: 'integer_words.h', lanes: 1, digest: 'da6fac3bad76' },
  { real: 'simd.h', model: 'integer_words.h', lanes: 2, digest: '10732e199062' },
  { real: 'fused.h', model: 'fused_words.h', lanes: 2, digest: '15d7fcdca04b' },
  { real: 'fused_integer.h', model: 'fused_integer_words.h', lanes: 2, digest: '4eb0a5ecb9d2' },
] as const

/** A back end's code, with that of the files in its folder that it includes. */
const sourceOf = (file: string): string =>
  readFileSync(join(wasmFolder, 'field/prime/words', file), 'utf8').replace(
    /#include "field\/prime\/words\/(.+)"/g,
    (_, included) => sourceOf(included),
  )

export const modelChecks: readonly Check[] = MODELS.map(({ real, model, digest }) => ({
  module: `words/${real}`,
  run() {
    const code = sourceOf(real).replace(/\/\/.*|\s/g, '')
    const current = createHash('sha256').update(code).digest('hex').slice(0, 12)
    if (current === digest) return `is the code that check/${model} describes`
    throw new Finding(
      `has changed. Make wasm/check/${model} say what it now needs and gives, and then set its ` +
        `digest in scripts/evidence/models.ts to ${current}`,
    )
  },
}))
