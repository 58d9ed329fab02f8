/** Runs a page in a real, headless browser, served from memory on loopback. For benchmarks. */
import { json } from 'node:stream/consumers'
import { build } from 'esbuild'
import { unlessAborted } from '../src/measure/clock.js'
import type { BrowserName } from '../src/node/browser/find.js'
import { launchBrowser, type RunningBrowser } from '../src/node/browser/launch.js'
import { servePage } from '../src/node/browser/page-server.js'

export type Browser = BrowserName

/** A file and all that it imports, as one ES module. */
export async function bundleForBrowser(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    format: 'esm',
    minify: true,
    // Some peers import Node's modules on paths that a browser never takes.
    external: ['node:*'],
    logOverride: { 'direct-eval': 'silent' }, // NDK's event emitter has some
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
  type Outcome = { result: Result; error?: string }
  let finish: (outcome: Outcome) => void = () => {}
  const finished = new Promise<Outcome>((resolve) => {
    finish = resolve
  })
  const server = await servePage(async (path, request, response) => {
    if (request.method === 'POST') finish((await json(request)) as Outcome)
    const script = scripts[path]
    response.writeHead(200, { 'Content-Type': script ? 'text/javascript' : 'text/html' })
    response.end(script ?? page)
  })
  let running: RunningBrowser | undefined
  try {
    running = await launchBrowser(browser, server.url)
    const outcome = await unlessAborted(finished, running.lost)
    if (!outcome) throw running.lost.reason
    if (outcome.error !== undefined) throw new Error(`${browser} failed: ${outcome.error}`)
    return outcome.result
  } finally {
    await running?.close()
    server.close()
  }
}
