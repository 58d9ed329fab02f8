/** Writes the program that a runtime runs: every race that fits it, and an earlier commit's build. */
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { join, parse, resolve } from 'node:path'
import { build, type Plugin } from 'esbuild'
import { cache } from './folders.js'
import type { Choice } from './tasks.js'

const here = resolve('scripts/bench-peers')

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

/** Where a program runs. `native` is the Node process of the native peers. */
export type Platform = 'node' | 'browser' | 'native'

function racesFor(platform: Platform): string[] {
  return readdirSync(join(here, 'races')).filter((file) => {
    const only = /\.(\w+)\.ts$/.exec(file)?.[1]
    return only ? only === platform : platform !== 'native'
  })
}

/** Some peers import Node's modules on paths that a browser never takes. They get empty ones. */
const withoutNode: Plugin = {
  name: 'without-node',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: 'empty' }))
    bundler.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: '' }))
  },
}

/** The entries of a commit that a race may ask for. */
function entriesOf(commit: string): string[] {
  const folder = buildCommit(commit)
  return readdirSync(folder)
    .filter((file) => !/^(_|node\.|overlay|register\.|measure\.|papers\.|workloads\.)/.test(file))
    .map((file) => join(folder, file))
}

/**
 * The path of a module of tasks, which can load each of `bundles`. It is bundled for Node too, so
 * that today's sources and the earlier build reach the engine in the same form.
 */
export async function writeProgram(
  platform: Platform,
  { only, baseline, against }: Choice & { readonly against?: string },
  bundles: readonly string[] = [],
): Promise<string> {
  const races = racesFor(platform)
  const files = platform === 'native' ? [] : [...(against ? entriesOf(against) : []), ...bundles]
  const loaders = files.map(
    (file) => `'${parse(file).name}': () => import(${JSON.stringify(file)})`,
  )
  const contents = [
    `import { tasksOf } from './tasks.ts'`,
    ...races.map((file, i) => `import race${i} from './races/${file}'`),
    `const races = [${races.map((_, i) => `race${i}`)}]`,
    `export default tasksOf(${JSON.stringify({ only, baseline })}, races, { ${loaders} })`,
  ].join('\n')
  const outfile = join(cache, `${platform}.mjs`)
  await build({
    stdin: { contents, resolveDir: here },
    outfile,
    bundle: true,
    format: 'esm',
    logLevel: 'error',
    ...(platform === 'browser'
      ? { plugins: [withoutNode] }
      : { platform: 'node', packages: 'external' }),
  })
  return outfile
}
