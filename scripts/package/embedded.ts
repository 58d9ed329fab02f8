/** What the package holds as text, besides its modules: its version, and code that runs elsewhere. */
import { mkdirSync, writeFileSync } from 'node:fs'
import { build } from 'rolldown'
import manifest from '../../package.json' with { type: 'json' }
import { writeGenerated } from '../wasm/generated.js'

/** A file and its imports as one script. */
async function scriptOf(input: string): Promise<string> {
  const { output } = await build({
    input,
    write: false,
    output: { format: 'iife', minify: true },
  })
  return output[0].code
}

const textModule = (text: string) => [
  `const text: string = ${JSON.stringify(text)}`,
  'export default text',
]

export async function embedTexts(): Promise<void> {
  // Blob workers start from the text, and those of a `workerUrl` from the file.
  const worker = await scriptOf('src/crypto/pool/worker.ts')
  mkdirSync('dist', { recursive: true })
  writeFileSync('dist/pool-worker.js', worker)
  writeGenerated({
    'pool-worker': textModule(worker),
    'package-version': [`export const packageVersion = '${manifest.version}'`],
  })
}
