/** The application through each bundler, and then in Chromium. */
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createServer } from 'vite'
import { assertExchange, assertExchangeAndPool, fromTarball } from '../application.js'
import { chromium, reportOf, visit } from '../browsers.js'
import { bundle, page } from '../bundlers.js'
import type { Checks } from '../check.js'

const bundledReport = async (bundler, entry) =>
  visit(chromium, await bundle(bundler, entry), `${entry}.html`)

async function viteDevReport(entry) {
  const root = await fromTarball()
  writeFileSync(join(root, `${entry}.html`), page(`./${entry}.js`))
  // Vite would otherwise scan the other checks' pages and bundles too.
  const optimizeDeps = { entries: ['main.js'] }
  const server = await createServer({
    root,
    optimizeDeps,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0 },
  })
  try {
    await server.listen()
    return await reportOf(chromium, `${server.resolvedUrls.local[0]}${entry}.html`)
  } finally {
    await server.close()
  }
}

export const checks: Checks = {
  'Vite dev': async () => assertExchangeAndPool(await viteDevReport('main')),
  'Vite dev, in a Worker': async () => assertExchange(await viteDevReport('with-worker')),
  'Vite build': async () => assertExchangeAndPool(await bundledReport('Vite', 'main')),
  'Vite build, in a Worker': async () => assertExchange(await bundledReport('Vite', 'with-worker')),
  webpack: async () => assertExchangeAndPool(await bundledReport('webpack', 'main')),
  esbuild: async () => assertExchangeAndPool(await bundledReport('esbuild', 'main')),
}
