/** Writes the program that a runtime runs: every race that fits it, and an earlier commit's build. */
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join, parse, resolve } from 'node:path'

const cache = resolve('.cache/bench-peers')

/** Builds a commit with today's development packages, once, and gives its folder of ES modules. */
function buildCommit(commit: string): string {
  const folder = join(cache, commit)
  if (!existsSync(join(folder, 'dist/.built'))) {
    console.error(`Building ${commit}`)
    mkdirSync(folder, { recursive: true })
    const input = execFileSync('git', ['archive', commit], { maxBuffer: 1 << 30 })
    execFileSync('tar', ['-x', '-C', folder], { input })
    const packages = join(folder, 'node_modules')
    if (!existsSync(packages)) symlinkSync(resolve('node_modules'), packages)
    execFileSync('npm', ['run', '--silent', 'build'], { cwd: folder, stdio: ['ignore', 2, 2] })
  }
  return join(folder, 'dist/esm')
}

/** The path of a module whose `run(settings)` performs the comparison. It can load each of `bundles`. */
export async function writeProgram(
  platform: 'node' | 'browser',
  against: string | undefined,
  bundles: readonly string[],
): Promise<string> {
  const here = (path: string) => JSON.stringify(resolve('scripts/bench-peers', path))
  const other = platform === 'node' ? '.browser.ts' : '.node.ts'
  const races = readdirSync('scripts/bench-peers/races').filter((file) => !file.endsWith(other))
  const earlier = against && buildCommit(against)
  // The private chunks, and the entries that need Node, are never raced.
  const entries = (earlier ? readdirSync(earlier) : []).filter(
    (file) => !/^(_|node\.|overlay\.|register\.)/.test(file),
  )
  const files = [...entries.map((file) => join(earlier ?? '', file)), ...bundles]
  const loaders = files.map(
    (file) => `'${parse(file).name}': () => import(${JSON.stringify(file)})`,
  )
  const text = [
    `import { runComparison } from ${here('run.ts')}`,
    ...races.map((file, i) => `import race${i} from ${here(`races/${file}`)}`),
    `const races = [${races.map((_, i) => `race${i}`).join(', ')}]`,
    `export const run = (settings) => runComparison(settings, races, { ${loaders.join(', ')} })`,
  ]
  const path = join(cache, `${platform}.mjs`)
  mkdirSync(cache, { recursive: true })
  writeFileSync(path, text.join('\n'))
  return path
}
