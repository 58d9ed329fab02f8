import { execFileSync } from 'node:child_process'
import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

function tsc(...args: string[]): void {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...args], { stdio: 'inherit' })
}

/** Only strips the companion's types: people read it, comments and all, before running it as root. */
export function emitCompanion(): void {
  const options = ['--ignoreConfig', '--noCheck', '--target', 'es2022', '--module', 'es2022']
  tsc('scripts/curvewatt-rapl.ts', ...options, '--outDir', 'dist/bin')
  chmodSync('dist/bin/curvewatt-rapl.js', 0o755)
}

/** Writes dist/types: a .d.ts for `import`, and a .d.cts for `require`, of each public file. */
export function emitDeclarations(): void {
  tsc('-p', 'scripts/package')
  for (const file of readdirSync('dist/types', { recursive: true, encoding: 'utf8' })) {
    if (!file.endsWith('.d.ts')) continue
    const path = join('dist/types', file)
    const text = readFileSync(path, 'utf8').replace(/(['"]\.{1,2}\/[^'"]+)\.js(['"])/g, '$1.cjs$2')
    writeFileSync(path.replace(/\.ts$/, '.cts'), text)
  }
}
