/** Bundles src into dist, with the libraries that it uses, so that the package depends on none. */
import { chmodSync, copyFileSync, readdirSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { build, type Plugin } from 'rolldown'
import { prebuiltPath } from '../wasm/all.js'
import { generatedFolder } from '../wasm/generated.js'

/** Each file of src/entries is a subpath of the package. */
const entries = (): Record<string, string> =>
  Object.fromEntries(
    readdirSync('src/entries').map((file) => [file.replace(/\.ts$/, ''), `src/entries/${file}`]),
  )

/** The script that `bench --browser` serves. It shares the library's chunks, and is private. */
const benchPage = { '_bench-page': 'src/study/remote/page.ts' }

/** workerd compiles no bytes at run time: it imports .wasm files as compiled modules. */
function wasmAsFiles(folder: string): Plugin {
  const used = new Map<string, string>()
  return {
    name: 'wasm-as-files',
    resolveId: (id) => (id.endsWith('.wasm') ? { id, external: true } : null),
    load(id) {
      const path = relative(join(generatedFolder, 'wasm'), id).split(sep).join('/')
      if (path.startsWith('..') || !path.endsWith('.ts')) return null
      const name = path.slice(0, -'.ts'.length)
      const file = `${name.replaceAll('/', '-')}.wasm`
      used.set(file, prebuiltPath(name))
      return `export { default } from './${file}'`
    },
    writeBundle() {
      for (const [file, source] of used) copyFileSync(source, join(folder, file))
    },
  }
}

async function bundleLibrary(dir: string, format: 'esm' | 'cjs', plugins: Plugin[] = []) {
  const extension = format === 'cjs' ? 'cjs' : 'js'
  await build({
    input: { ...entries(), ...(dir === 'dist/esm' && benchPage) },
    // One build serves every runtime, so it takes each library's portable files. Those that a
    // library exports for browsers alone count on a TextDecoder, which Jest's jsdom lacks.
    platform: 'neutral',
    resolve: { mainFields: ['browser', 'module', 'main'] },
    // Only curvewatt/node reaches these: the linter keeps them out of every other entry's code.
    external: /^node:/,
    plugins,
    output: {
      dir,
      format,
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
    output: { dir: 'dist/bin', format: 'esm', chunkFileNames: '_[name]-[hash].js' },
  })
  chmodSync('dist/bin/curvewatt.js', 0o755)
}

export async function bundlePackage(): Promise<void> {
  await Promise.all([
    bundleLibrary('dist/esm', 'esm'),
    bundleLibrary('dist/cjs', 'cjs'),
    bundleLibrary('dist/workerd', 'esm', [wasmAsFiles('dist/workerd')]),
    bundleCommand(),
  ])
}
