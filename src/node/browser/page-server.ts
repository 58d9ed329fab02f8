/** A server on loopback for one browser that this process starts. */

import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'

export interface PageServer {
  /** The address to open, which works once and leads to `/`. */
  readonly url: string
  close(): void
}

export type Route = (path: string, request: IncomingMessage, response: ServerResponse) => unknown

/**
 * Other users of the machine can reach loopback. So the address is a secret ticket, which the browser
 * trades for a cookie that every other request needs. Never put it in a program's arguments.
 */
export async function servePage(route: Route): Promise<PageServer> {
  const ticket = `/${randomUUID()}`
  const cookie = `curvewatt=${randomUUID()}`
  let ticketUsed = false
  const server = createServer(async (request, response) => {
    const [path = ''] = (request.url ?? '').split('?')
    // Isolation gives the page a finer clock.
    response.setHeader('Cross-Origin-Opener-Policy', 'same-origin')
    response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp')
    if (path === ticket && !ticketUsed) {
      ticketUsed = true
      const admission = { 'Set-Cookie': `${cookie}; HttpOnly; SameSite=Lax`, Location: '/' }
      return void response.writeHead(303, admission).end()
    }
    if (!request.headers.cookie?.split('; ').includes(cookie)) {
      return void response.writeHead(403).end()
    }
    try {
      await route(path, request, response)
    } catch {
      // The browser went away in the middle of a request, which its starter hears of by itself.
      response.destroy()
    }
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${ticket}`,
    close: () => server.close().closeAllConnections(),
  }
}
