/** A fresh browser that runs tasks. Requests reach its page as events, and replies are posted. */

import type { ServerResponse } from 'node:http'
import { json } from 'node:stream/consumers'
import { codedError } from '../../errors.js'
import type { Reply } from '../../study/remote/protocol.js'
import { type BrowserName, installations } from '../browser/find.js'
import { launchBrowser } from '../browser/launch.js'
import { servePage } from '../browser/page-server.js'
import type { Host } from './host.js'
import type { PageFiles } from './page-files.js'

export async function startBrowserHost(name: BrowserName, files: PageFiles): Promise<Host> {
  const { title } = installations[name]
  const pageLost = new AbortController()
  let deliver: (reply: Reply) => void = () => {}
  let connect: (events: ServerResponse) => void = () => {}
  const connected = new Promise<ServerResponse>((resolve) => {
    connect = resolve
  })

  const server = await servePage(async (path, request, response) => {
    if (path === '/requests') {
      response.writeHead(200, { 'Content-Type': 'text/event-stream' }).flushHeaders()
      const message = `${title} crashed, or its page was closed.`
      response.on('close', () => pageLost.abort(codedError('browser-crashed', message)))
      return connect(response)
    }
    if (path === '/reply') {
      const reply = (await json(request)) as Reply
      response.writeHead(204).end()
      return deliver(reply)
    }
    const file = path === '/' ? files.page : await files.read(path)
    if (file) response.writeHead(200, { 'Content-Type': file.type }).end(file.body)
    else response.writeHead(404).end()
  })
  const browser = await launchBrowser(name, server.url).catch((error: unknown) => {
    server.close()
    throw error
  })
  browser.lost.addEventListener('abort', () => pageLost.abort(browser.lost.reason))

  return {
    title,
    lost: pageLost.signal,
    settleSeconds: 1,
    send: (request) =>
      new Promise((resolve) => {
        deliver = resolve
        connected.then((events) => events.write(`data: ${JSON.stringify(request)}\n\n`))
      }),
    moduleUrl: (path) => files.addModule(path),
    importAdvice: () => files.importAdvice(),
    facts: async ({ userAgent = '', timerStepSeconds }) => ({
      runtime: await browser.describe(userAgent),
      browser: name,
      userAgent,
      timerStepSeconds,
    }),
    async close() {
      await browser.close()
      server.close()
    },
  }
}
