import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'vite'

interface License {
  readonly name: string
  readonly version: string
  readonly identifier?: string
  readonly text?: string
}

/** Vite lists a licence for each bundled package. Over a hundred share one, so each is kept once. */
function mergeLicenses(outDir: string): void {
  const listed = join(outDir, 'licenses.json')
  const packages = new Map<string, string[]>()
  for (const license of JSON.parse(readFileSync(listed, 'utf8')) as License[]) {
    const text = license.text ?? license.identifier ?? ''
    packages.set(text, [...(packages.get(text) ?? []), `${license.name} ${license.version}`])
  }
  const sections = [...packages].map(([text, names]) => `${names.join('\n')}\n\n${text}\n`)
  writeFileSync(join(outDir, 'licenses.txt'), sections.join(`\n${'='.repeat(80)}\n\n`))
  rmSync(listed)
}

/** Builds the demo as a static folder that works under any path. src/generated must be current. */
export async function buildDemo(outDir: string): Promise<void> {
  await build({
    configFile: fileURLToPath(new URL('../../demo/vite.config.ts', import.meta.url)),
    logLevel: 'warn',
    build: { outDir: resolve(outDir), emptyOutDir: true, license: { fileName: 'licenses.json' } },
  })
  mergeLicenses(outDir)
}
