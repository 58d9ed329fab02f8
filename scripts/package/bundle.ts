/** Bundles src into dist, with the libraries that it uses, so that the package depends on none. */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { build, type Plugin } from 'rolldown'
import { licenseCollector } from './licenses.js'
import { modulesAsFiles } from './module-files.js'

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
      // With the same inputs, both ES builds are cut into the same files, and can share them.
      ...(format === 'esm' ? { ...privateFiles, ...partsOfMeasure } : command),
    },
    // One build serves every runtime, so it takes each library's portable files. Those that a
    // library exports for browsers alone count on a TextDecoder, which Jest's jsdom lacks.
    platform: 'neutral',
    resolve: { mainFields: ['browser', 'module', 'main'] },
    // Only the entries for Node reach these: the linter keeps them out of every other entry's code.
    external: (id) => isBuiltin(id),
    transform: { define: format === 'cjs' ? OWN_URL : {} },
    plugins: [...plugins, licenses.plugin],
    output: {
      dir,
      format,
      comments,
      // dist/esm is the copy to read. Functions keep their names, for stack traces.
      minify: format === 'cjs' && { mangle: { keepNames: true } },
      exports: 'named',
      footer: ({ fileName }) => (fileName === 'create-ecdh.cjs' ? CALLABLE_EXPORTS : ''),
      entryFileNames: `[name].${extension}`,
      // package.json keeps names that begin with an underscore private.
      chunkFileNames: `_[name]-[hash].${extension}`,
    },
  })
}

/** The command shares the files of dist/cjs, so that the package holds no third copy of the code. */
const command = { _command: 'src/cli/main.ts' }

function writeLauncher(): void {
  mkdirSync('dist/bin', { recursive: true })
  const text =
    "#!/usr/bin/env node\nimport { createRequire } from 'node:module'\n\ncreateRequire(import.meta.url)('../cjs/_command.cjs')\n"
  writeFileSync('dist/bin/curvewatt.js', text, { mode: 0o755 })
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
  ])
  shareWithWorkerd()
  writeLauncher()
  licenses.write('dist/licenses.txt')
}
