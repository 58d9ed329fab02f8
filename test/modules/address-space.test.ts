/** The built package where address space is short, or workers are restricted. */
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { chromium } from 'playwright'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { curveNames } from '../../src/catalog/names.js'
import { programPath } from '../support/optional.js'
import { longTest } from '../support/sweeps.js'

const dist = (path) => fileURLToPath(new URL(`../../dist/${path}`, import.meta.url))

describe.runIf(process.platform === 'linux')('under ulimit -v', () => {
  const limited = (...args) =>
    spawnSync('sh', ['-c', 'ulimit -v 4000000; exec "$@"', 'sh', process.execPath, ...args], {
      encoding: 'utf8',
    })
  const script = `const { p256, isSupported } = require(${JSON.stringify(dist('cjs/index.cjs'))})
    try { console.log(p256.keygen().publicKey.length) } catch (error) { console.log(isSupported(), error.code, error.message) }`

  // Node 20 cannot make a memory here. Later versions turn to bounds checks by themselves.
  const isRefused = limited('-e', 'new WebAssembly.Memory({ initial: 1 })').status !== 0

  test('the library works, or else names a flag with which it does', () => {
    const expected = isRefused ? /^false no-memory .*--disable-wasm-trap-handler/ : /^33\n$/
    expect(limited('-e', script).stdout).toMatch(expected)
    expect(limited('--disable-wasm-trap-handler', '-e', script).stdout).toBe('33\n')
  })

  test.each([[['keygen']], [['bench', 'P-256/derive', '--meter', 'model']]])(
    '%j does the same, with no stack trace',
    (args) => {
      const { status, stderr } = limited(dist('bin/curvewatt.js'), ...args)
      expect(status).toBe(isRefused ? 1 : 0)
      expect(stderr.includes('--disable-wasm-trap-handler')).toBe(isRefused)
      expect(stderr).not.toMatch(/^\s+at /m)
    },
  )
})

const executablePath = programPath('chromium', 'chromium-browser', 'google-chrome')

describe.runIf(executablePath)('in Chromium', () => {
  let browser = null
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath })
  })
  afterAll(() => browser.close())

  /** Runs the text of an async function in a page that is served from dist. */
  async function inPage(body, headers = {}) {
    const page = await browser.newPage()
    await page.context().route('http://localhost/**', (route) => {
      const { pathname } = new URL(route.request().url())
      if (pathname === '/') return route.fulfill({ contentType: 'text/html', headers, body: '' })
      return route.fulfill({ contentType: 'text/javascript', body: readFileSync(dist(pathname)) })
    })
    await page.goto('http://localhost/')
    return page.evaluate(`(async () => { ${body} })()`).finally(() => page.close())
  }

  longTest('a pool of 32 workers gets through the curves, and leaves the page room', async () => {
    // The address space holds fewer than four instances for each worker.
    const ids = curveNames.map(({ id }) => id)
    const right = await inPage(`
      const pool = (await import('/esm/pool.js')).createPool({ workers: 32 })
      const right = []
      for (const id of ${JSON.stringify(ids)}) {
        const curve = (await import('/esm/' + id + '.js'))[id]
        const { secretKey, publicKey } = curve.keygen()
        const expected = String(curve.deriveSecret(secretKey, publicKey))
        const secrets = await pool.deriveSecrets(curve, secretKey, Array(3200).fill(publicKey))
        right.push(secrets.filter((secret) => String(secret) === expected).length)
      }
      return right`)
    expect(right).toEqual(ids.map(() => 3200))
  })

  test('Trusted Types are named when they block a worker, and the remedy works', async () => {
    const outcomes = await inPage(
      `const { createPool } = await import('/esm/pool.js')
      const { p256 } = await import('/esm/p256.js')
      const { secretKey, publicKey } = p256.keygen()
      const policy = trustedTypes.createPolicy('pool', { createScriptURL: (url) => url })
      const urls = [undefined, '/pool-worker.js', policy.createScriptURL('/pool-worker.js')]
      return Promise.all(urls.map((workerUrl) =>
        createPool({ workerUrl }).deriveSecrets(p256, secretKey, [publicKey])
          .then(([secret]) => secret.length, (error) => error.code + ': ' + error.message)))`,
      { 'Content-Security-Policy': "require-trusted-types-for 'script'" },
    )
    const blocked = expect.stringMatching(/^worker-unavailable: .*Trusted Types.*createScriptURL/)
    expect(outcomes).toEqual([blocked, blocked, 32])
  })
})
