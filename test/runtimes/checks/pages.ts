/** The package's files as they are, in Chromium and Firefox, with and without a policy. */
import { match, strictEqual } from 'node:assert'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import {
  assertExchange,
  assertExchangeAndPool,
  assertUnsupported,
  fromTarball,
} from '../application.js'
import { chromium, firefox, firefoxWithoutWasm, INSECURE_HOST, visit } from '../browsers.js'
import { page } from '../bundlers.js'
import type { Checks } from '../check.js'
import { once } from '../programs.js'

/** The application with the paths of dist/esm in its imports, so that it needs no import map. */
const site = once(async () => {
  const root = await fromTarball()
  mkdirSync(join(root, 'plain'))
  const toPath = (_, name = 'index') => `'/node_modules/curvewatt/dist/esm/${name}.js'`
  for (const file of ['main.js', 'exchange.js', 'pooled.js', 'pairs.js', 'signatures.js']) {
    const code = readFileSync(join(root, file), 'utf8').replace(
      /'curvewatt(?:\/([\w-]+))?'/g,
      toPath,
    )
    writeFileSync(join(root, 'plain', file), code)
  }
  writeFileSync(join(root, 'plain/index.html'), page('main.js'))
  return root
})

const open = async (browser, options = {}, query = '') =>
  visit(browser, await site(), `plain/index.html${query}`, options)

const BLOCKING = "default-src 'none'; script-src 'self'"
const STRICT = `${BLOCKING} 'wasm-unsafe-eval'`

function checksOf(name, browser): Checks {
  return {
    async [`${name}: a plain module script`]() {
      assertExchangeAndPool(await open(browser))
    },
    async [`${name}: a CSP with 'wasm-unsafe-eval' and blob workers`]() {
      assertExchangeAndPool(await open(browser, { policy: `${STRICT}; worker-src blob:` }))
    },
    async [`${name}: a CSP with 'wasm-unsafe-eval' alone, where a pool needs workerUrl`]() {
      const report = await open(browser, { policy: STRICT })
      assertExchange(report)
      match(report.pool.message, /worker-src blob:.*workerUrl/)
      const query = '?workerUrl=/node_modules/curvewatt/dist/pool-worker.js'
      assertExchangeAndPool(await open(browser, { policy: STRICT }, query))
    },
    async [`${name}: a CSP that blocks WebAssembly`]() {
      const report = await open(browser, { policy: BLOCKING })
      assertUnsupported(report, 'webassembly-blocked', /Add 'wasm-unsafe-eval' to script-src/)
    },
  }
}

export const checks: Checks = {
  ...checksOf('Chromium', chromium),
  async 'Chromium: plain HTTP, which has no crypto.subtle'() {
    const report = await open(chromium, { host: INSECURE_HOST })
    strictEqual(report.hasSubtle, false)
    assertExchangeAndPool(report)
  },
  ...checksOf('Firefox', firefox),
  async 'Firefox: WebAssembly switched off'() {
    assertUnsupported(
      await open(firefoxWithoutWasm),
      'no-webassembly',
      /isSupported\(\).*fall back/,
    )
  },
}
