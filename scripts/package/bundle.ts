/** Bundles src into dist, with the libraries that it uses, so that the package depends on none. */
import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { build, type Plugin } from 'rolldown'
import { licenseCollector } from './licenses.js'
import { moduleInputs, modulesAsFiles, modulesFromLibrary } from './module-files.js'

/** Each file of src/entries is a subpath of the package. */
const entries = (): Record<string, string> =>
  Object.fromEntries(
    readdirSync('src/entries').map((file) => [file.replace(/\.ts$/, ''), `src/entries/${file}`]),
  )

/**
 * The script that `bench --browser` serves, and the hooks that `curvewatt/register` gives to Node.
 * They share the library's chunks, and are private.
 */
const privateFiles = {
  '_bench-page': 'src/study/remote/page.ts',
  '_register-hooks': 'src/node/overlay/hooks.ts',
}

/** CommonJS has no `import.meta`. */
const OWN_URL = { 'import.meta.url': "require('node:url').pathToFileURL(__filename).href" }

/**
 * An application's bundler drops an unused file whole, but keeps whatever a used file runs on loading.
 * As private entries these get files of their own, so that timing a function costs no reader of traces.
 */
const partsOfMeasure = {
  _measure: 'src/measure/run/measure.ts',
  '_read-trace': 'src/measure/traces/read-trace.ts',
  '_report-csv': 'src/measure/present/report-csv.ts',
}

const licenses = licenseCollector()

/** The types carry the documentation, and dist/licenses.txt the licences. Hints to bundlers stay. */
const comments = { legal: false, jsdoc: false, annotation: true }

/** Packages that `require('create-ecdh')` call what they get, so its stand-in must be a function. */
const CALLABLE_EXPORTS = 'module.exports = Object.assign(exports.createECDH, exports);'

async function bundleLibrary(dir: string, format: 'esm' | 'cjs', plugins: Plugin[] = []) {
  const extension = format === 'cjs' ? 'cjs' : 'js'
  await build({
    input: {
      ...entries(),
      ...(dir === 'dist/esm' && { ...privateFiles, ...partsOfMeasure, ...moduleInputs() }),
    },
    // One build serves every runtime, so it takes each library's portable files. Those that a
    // library exports for browsers alone count on a TextDecoder, which Jest's jsdom lacks.
    platform: 'neutral',
    resolve: { mainFields: ['browser', 'module', 'main'] },
    // Only the entries for Node reach these: the linter keeps them out of every other entry's code.
    external: /^node:/,
    transform: { define: format === 'cjs' ? OWN_URL : {} },
    plugins: [...plugins, licenses.plugin],
    output: {
      dir,
      format,
      comments,
      exports: 'named',
      footer: ({ fileName }) => (fileName === 'create-ecdh.cjs' ? CALLABLE_EXPORTS : ''),
      entryFileNames: `[name].${extension}`,
      // package.json keeps names that begin with an underscore private.
      chunkFileNames: `_[name]-[hash].${extension}`,
    },
  })
}

async function bundleCommand(): Promise<void> {
  await build({
    input: { curvewatt: 'src/cli/main.ts' },
    platform: 'node',
    plugins: [modulesFromLibrary, licenses.plugin],
    experimental: { attachDebugInfo: 'none' },
    output: {
      dir: 'dist/bin',
      format: 'esm',
      comments,
      minify: { mangle: false },
      chunkFileNames: '_[name]-[hash].js',
    },
  })
  chmodSync('dist/bin/curvewatt.js', 0o755)
}

/**
 * A file of workerd's copy that reaches no module is the same as that in dist/esm, since the names
 * of chunks are hashes of all that they import. It then only points there.
 */
function shareWithWorkerd(): void {
  for (const file of readdirSync('dist/workerd')) {
    const [own, common] = [`dist/workerd/${file}`, `dist/esm/${file}`]
    if (existsSync(common) && readFileSync(own).equals(readFileSync(common))) {
      writeFileSync(own, `export * from '../esm/${file}'\n`)
    }
  }
}

export async function bundlePackage(): Promise<void> {
  await Promise.all([
    bundleLibrary('dist/esm', 'esm'),
    bundleLibrary('dist/cjs', 'cjs'),
    bundleLibrary('dist/workerd', 'esm', [modulesAsFiles('dist/workerd')]),
    bundleCommand(),
  ])
  shareWithWorkerd()
  licenses.write('dist/licenses.txt')
}
