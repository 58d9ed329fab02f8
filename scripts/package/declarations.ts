import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** Writes dist/types: a .d.ts for `import`, and a .d.cts for `require`, of each public file. */
export function emitDeclarations(): void {
  const tsc = 'node_modules/typescript/bin/tsc'
  execFileSync(process.execPath, [tsc, '-p', 'scripts/package'], { stdio: 'inherit' })
  for (const file of readdirSync('dist/types', { recursive: true, encoding: 'utf8' })) {
    if (!file.endsWith('.d.ts')) continue
    const path = join('dist/types', file)
    const text = readFileSync(path, 'utf8').replace(/(['"]\.{1,2}\/[^'"]+)\.js(['"])/g, '$1.cjs$2')
    writeFileSync(path.replace(/\.ts$/, '.cts'), text)
  }
}
