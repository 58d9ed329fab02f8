/** The application through each bundler, and then in Chromium. */
import { deepStrictEqual } from 'node:assert'
import { symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createServer } from 'vite'
import { writeCodeBlocks } from '../../recipes/code-blocks.js'
import { assertExchange, assertExchangeAndPool, fromTarball } from '../application.js'
import { chromium, reportOf, visit } from '../browsers.js'
import { bundle, page } from '../bundlers.js'
import type { Checks } from '../check.js'
import { checkout, once, run, toolsFolder } from '../programs.js'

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

/** The application with the recipes' files and libraries, and what nostr-tools gives unaided. */
const nostrApplication = once(async () => {
  const cwd = await fromTarball()
  writeCodeBlocks('recipes.md', cwd)
  const homes = {
    'nostr-tools': toolsFolder,
    '@noble': toolsFolder,
    esbuild: checkout,
    vite: checkout,
  }
  for (const [name, home] of Object.entries(homes)) {
    symlinkSync(join(home, 'node_modules', name), join(cwd, 'node_modules', name), 'junction')
  }
  return { cwd, unaided: JSON.parse(await run(process.execPath, ['nostr.js'], { cwd })) }
})

async function checkOverlay(build) {
  const { cwd, unaided } = await nostrApplication()
  await run(process.execPath, ['--input-type=module'], { cwd, input: build })
  const overlaid = JSON.parse(await run(process.execPath, ['overlaid/nostr.js'], { cwd }))
  const results = { nip44: unaided.results.nip44, nip04: 'hello', signs: true }
  deepStrictEqual(
    [unaided, overlaid],
    [
      { results, usedWasm: false },
      { results, usedWasm: true },
    ],
  )
}

export const checks: Checks = {
  'Vite dev': async () => assertExchangeAndPool(await viteDevReport('main')),
  'Vite dev, in a Worker': async () => assertExchange(await viteDevReport('with-worker')),
  'Vite build': async () => assertExchangeAndPool(await bundledReport('Vite', 'main')),
  'Vite build, in a Worker': async () => assertExchange(await bundledReport('Vite', 'with-worker')),
  webpack: async () => assertExchangeAndPool(await bundledReport('webpack', 'main')),
  esbuild: async () => assertExchangeAndPool(await bundledReport('esbuild', 'main')),
  'nostr-tools under the overlay, by esbuild': () =>
    checkOverlay(`import { build } from 'esbuild'
      import { overlay } from './esbuild-overlay.js'
      await build({ entryPoints: ['nostr.js'], bundle: true, outdir: 'overlaid', plugins: [overlay] })`),
  'nostr-tools under the overlay, by Vite': () =>
    checkOverlay(`import { build } from 'vite'
      import { overlay } from './vite-overlay.js'
      const lib = { entry: 'nostr.js', formats: ['es'], fileName: 'nostr' }
      await build({ build: { lib, outDir: 'overlaid' }, plugins: [overlay] })`),
}
