import { fileURLToPath } from 'node:url'
import { defineConfig, type Plugin } from 'vite'

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url))

/** `start`, and all that `next` leads to from there. */
function reachable(start: string, next: (from: string) => readonly string[]): Set<string> {
  const found = new Set([start])
  for (const each of found) for (const other of next(each)) found.add(other)
  return found
}

/**
 * Vite builds a worker apart from its page, which would ship every WebAssembly module twice. This
 * makes the worker one more entry of the page's own build, and `worker-url` its address.
 */
function sharedWorker(path: string): Plugin {
  const id = '\0worker-url'
  return {
    name: 'shared-worker',
    resolveId: (source) => (source === 'worker-url' ? id : null),
    load(loading) {
      if (loading !== id) return null
      if (this.environment.mode === 'dev') return `export default '/${path}'`
      const chunk = this.emitFile({ type: 'chunk', id: here(path), name: 'worker' })
      return `export default import.meta.ROLLUP_FILE_URL_${chunk}`
    },
    // The page's own modules need a document, so no chunk that the worker loads may hold one.
    generateBundle(_, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === 'chunk')
      const worker = chunks.find(({ name }) => name === 'worker')
      const imported = reachable(worker?.facadeModuleId ?? '', (module) => {
        const { importedIds = [], dynamicallyImportedIds = [] } = this.getModuleInfo(module) ?? {}
        return [...importedIds, ...dynamicallyImportedIds]
      })
      const loaded = reachable(worker?.fileName ?? '', (name) => {
        const chunk = chunks.find(({ fileName }) => fileName === name)
        return chunk ? [...chunk.imports, ...chunk.dynamicImports] : []
      })
      const stray = chunks
        .flatMap(({ fileName, moduleIds }) => (loaded.has(fileName) ? moduleIds : []))
        .find((module) => module.includes('/demo/src/') && !imported.has(module))
      if (!stray) return
      this.error(
        `The worker would load ${stray}. Where it imports one of the package's entries dynamically, import a small module that names what it needs instead.`,
      )
    },
  }
}

export default defineConfig({
  root: here('.'),
  base: './',
  resolve: {
    // The page sees the package as its users do: through the public entries alone.
    alias: [
      { find: /^curvewatt$/, replacement: here('../src/entries/index.ts') },
      { find: /^curvewatt\/([\w-]+)$/, replacement: here('../src/entries/$1.ts') },
    ],
  },
  plugins: [sharedWorker('src/run/worker.ts')],
  build: {
    target: 'es2022',
    // Preloading needs a document, which the worker has not.
    modulePreload: false,
    reportCompressedSize: false,
    // The lab's modules are one chunk, which is fetched only on demand.
    chunkSizeWarningLimit: 1500,
  },
})
