import { execFileSync } from 'node:child_process'
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

function tsc(...args: string[]): void {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...args], { stdio: 'inherit' })
}

/** Only strips the companion's types: people read it, comments and all, before running it as root. */
export function emitCompanion(): void {
  const options = ['--ignoreConfig', '--noCheck', '--target', 'es2022', '--module', 'es2022']
  tsc('scripts/curvewatt-rapl.ts', ...options, '--outDir', 'dist/bin')
  chmodSync('dist/bin/curvewatt-rapl.js', 0o755)
}

const TYPES = join('dist', 'types')
const RELATIVE_IMPORT = /(['"])(\.{1,2}\/[^'"]+)\.js\1/g

/**
 * Writes dist/types, of all that an entry names. `import` can read a .d.cts and `require` cannot read
 * a .d.ts, so only the entries have both.
 */
export function emitDeclarations(): void {
  tsc('-p', 'scripts/package')
  const texts = new Map<string, string>()
  const needed = new Set(
    readdirSync(join(TYPES, 'entries')).map((file) => join(TYPES, 'entries', file)),
  )
  for (const path of needed) {
    const text = readFileSync(path, 'utf8')
    texts.set(path, text)
    for (const [, , file] of text.matchAll(RELATIVE_IMPORT))
      needed.add(join(dirname(path), `${file}.d.ts`))
  }
  rmSync(TYPES, { recursive: true })
  for (const [path, text] of texts) {
    mkdirSync(dirname(path), { recursive: true })
    const common = text.replace(RELATIVE_IMPORT, '$1$2.cjs$1')
    writeFileSync(path.replace(/\.ts$/, '.cts'), common)
    if (dirname(path) === join(TYPES, 'entries')) writeFileSync(path, common)
  }
}
