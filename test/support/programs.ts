/** Vitest's global setup: bundles the programs from today's source, once for all test files. */
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { buildSync } from 'esbuild'

const sourceOf = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url))

function bundle(outdir) {
  const js = `import { createRequire as requireFrom } from 'node:module'
const require = requireFrom(import.meta.url)`
  buildSync({
    entryPoints: {
      curvewatt: sourceOf('src/cli/main.ts'),
      'curvewatt-rapl': sourceOf('scripts/curvewatt-rapl.ts'),
    },
    outdir,
    bundle: true,
    platform: 'node',
    format: 'esm',
    banner: { js },
    // Less text to parse at each of some hundred starts. A stack trace keeps its names.
    minifyWhitespace: true,
  })
}

export default function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), 'curvewatt-programs-'))
  chmodSync(folder, 0o755) // a test runs the command as another user
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
  bundle(folder)
  project.onTestsRerun(() => bundle(folder))
  project.provide('programs', folder)
  return () => rmSync(folder, { recursive: true, force: true })
}
