import { fileURLToPath } from 'node:url'
import { defineConfig, type Plugin } from 'vite'

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url))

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
