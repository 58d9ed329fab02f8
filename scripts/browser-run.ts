/** Runs a page in a real, headless browser, served from memory on loopback. For benchmarks. */
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { build } from 'esbuild'

export type Browser = 'chromium' | 'firefox'

function command(browser: Browser, profile: string, url: string): [string, string[]] {
  if (browser === 'firefox') {
    return [
      process.env.FIREFOX ?? 'firefox-esr',
      ['--headless', '--no-remote', '--profile', profile, url],
    ]
  }
  const flags = [
    ...['--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-sync'],
    ...['--disable-background-networking', '--disable-component-update'],
    ...['--remote-debugging-port=0', `--user-data-dir=${profile}`], // the port keeps it running
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ]
  return [process.env.CHROMIUM ?? 'chromium', [...flags, url]]
}

/** A file and all that it imports, as one ES module. */
export async function bundleForBrowser(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    format: 'esm',
    minify: true,
    write: false,
  })
  return outputFiles[0]?.text ?? ''
}

/**
 * Resolves to what `body`, the text of an async function, returns in the page, through JSON. It
 * can import each of `scripts` by its path. The page is cross-origin isolated, for a finer clock.
 */
export async function runInBrowser<Result>(
  browser: Browser,
  scripts: Record<string, string>,
  body: string,
): Promise<Result> {
  const page = `<script type="module">
    const send = (outcome) => fetch('/', { method: 'POST', body: JSON.stringify(outcome) })
    ;(async () => { ${body} })().then((result) => send({ result }), (e) => send({ error: String(e) }))
  </script>`
  const server = createServer(async (request, response) => {
    const script = scripts[request.url?.split('?')[0] ?? '']
    if (request.method === 'POST') server.emit('outcome', JSON.parse(await text(request)))
    response.writeHead(200, {
      'Content-Type': script ? 'text/javascript' : 'text/html',
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
    })
    response.end(script ?? page)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const profile = mkdtempSync(join(tmpdir(), 'curvewatt-'))
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`
  const child = spawn(...command(browser, profile, url), { stdio: 'ignore' })
  const exited = once(child, 'exit')
  try {
    const [outcome] = await Promise.race([once(server, 'outcome'), exited])
    if (outcome && 'result' in Object(outcome)) return outcome.result
    throw new Error(`${browser} failed: ${outcome?.error ?? 'it exited with no result'}`)
  } finally {
    child.kill()
    await exited.catch(() => {})
    server.close().closeAllConnections()
    // Its helper processes may go on writing there for a moment.
    await rm(profile, { recursive: true, force: true, maxRetries: 10 })
  }
}
