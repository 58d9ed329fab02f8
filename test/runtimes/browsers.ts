/** Opens the application's pages in the browsers on PATH. */
import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { extname, join } from 'node:path'
import puppeteer from 'puppeteer-core'
import { programPath } from '../support/optional.js'
import { Skipped } from './check.js'
import { once } from './programs.js'

/** A name for the test's own server that, unlike 127.0.0.1, is no secure context. */
export const INSECURE_HOST = 'insecure.test'

const launched = []

function launcher(names, options) {
  return once(async () => {
    const executablePath = programPath(...names)
    if (!executablePath) throw new Skipped(`${names[0]} is not on PATH`)
    const browser = await puppeteer.launch({ executablePath, timeout: 120_000, ...options })
    launched.push(browser)
    return browser
  })
}

// Neither browser looks up any name, so that their background services reach nothing.
export const chromium = launcher(['chromium', 'chromium-browser', 'google-chrome'], {
  args: [
    `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
    '--no-proxy-server',
    '--disable-component-update',
    '--disable-quic',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ],
})

const firefoxWith = (preferences) =>
  launcher(['firefox-esr', 'firefox'], {
    browser: 'firefox',
    extraPrefsFirefox: { 'network.dns.disabled': true, 'network.proxy.type': 0, ...preferences },
  })
export const firefox = firefoxWith({})
export const firefoxWithoutWasm = firefoxWith({ 'javascript.options.wasm': false })

export const closeBrowsers = () => Promise.all(launched.map((browser) => browser.close()))

/** The JSON that a page logs. An uncaught error, or a file that does not load, rejects. */
export async function reportOf(browser, url) {
  const page = await (await browser()).newPage()
  let timer: NodeJS.Timeout
  try {
    return await new Promise((resolve, reject) => {
      const lines = []
      timer = setTimeout(
        () => reject(new Error(`The page gave no report.\n${lines.join('\n')}`)),
        60_000,
      )
      page.on('pageerror', (error) => {
        // Firefox passes on a policy's refusals in this way, even those that the page catches.
        if (/^(Error: )?Content-Security-Policy/.test(error.message)) lines.push(error.message)
        else reject(error)
      })
      page.on('console', (message) => {
        if (message.text().startsWith('{"')) resolve(JSON.parse(message.text()))
        else lines.push(message.text())
      })
      page.goto(url).catch(reject)
    })
  } finally {
    clearTimeout(timer)
    await page.close()
  }
}

const contentTypes = { '.html': 'text/html', '.js': 'text/javascript' }

/** Serves a folder, under `policy` if one is given, and gives the report of its page `path`. */
export async function visit(browser, folder, path, { policy = '', host = '127.0.0.1' } = {}) {
  const server = createServer(async ({ url }, response) => {
    const { pathname } = new URL(url, 'http://127.0.0.1')
    const body = await readFile(join(folder, pathname)).catch(() => undefined)
    if (policy) response.setHeader('Content-Security-Policy', policy)
    response.writeHead(body ? 200 : 404, { 'Content-Type': contentTypes[extname(pathname)] ?? '' })
    response.end(body)
  })
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  try {
    return await reportOf(
      browser,
      `http://${host}:${(server.address() as AddressInfo).port}/${path}`,
    )
  } finally {
    server.close()
    server.closeAllConnections()
  }
}
