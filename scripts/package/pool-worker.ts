import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'rolldown'
import { generatedFolder } from '../wasm/generated.js'

/** Bundles the pool's worker: as text for blob workers, and as a file for `workerUrl`. */
export async function bundlePoolWorker(): Promise<void> {
  const { output } = await build({
    input: 'src/crypto/pool/worker.ts',
    write: false,
    output: { format: 'iife', minify: true },
  })
  const { code } = output[0]
  mkdirSync('dist', { recursive: true })
  writeFileSync('dist/pool-worker.js', code)
  writeFileSync(
    join(generatedFolder, 'pool-worker.ts'),
    '// Generated from src/crypto/pool/worker.ts by npm run build.\n' +
      `const script: string = ${JSON.stringify(code)}\nexport default script\n`,
  )
}
