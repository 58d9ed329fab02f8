/** Serves the demo on loopback, and relays this machine's meter to it. */

import { createHash, randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { codedError } from '../errors.js'
import { wallClock } from '../measure/clock.js'
import type { Meter } from '../measure/meters/meter.js'
import type { Report } from '../measure/report/report.js'
import { type PageFile, readPage } from './demo-files.js'
import { Relay, type RelaySource } from './demo-relay.js'
import { describeMachine } from './machine.js'

export interface DemoServerOptions extends RelaySource {
  /** The built page. */
  readonly folder: string
  /** 0 takes any free port. */
  readonly port: number
  /** The model's power, if the user gave one. */
  readonly watts?: number | undefined
  /** Why there is no meter, for the page to show. */
  readonly whyNoMeter?: string | undefined
  readonly onMeterLost: (error: Error) => void
}

export interface DemoServer {
  /** Carries this run's token, where there is a meter to protect. */
  readonly url: string
  close(): Promise<void>
}

/** What `server.json` tells the page. The static folder's own copy says `null`. */
export interface ServerInfo {
  readonly machine: Report['machine']
  readonly watts?: number | undefined
  /** Present only for a request with the token, and while the source lives. */
  readonly meter?: Pick<Meter, 'scope' | 'name' | 'periodSeconds' | 'clockErrorMs'> | undefined
  readonly gauge?: { readonly capacityWattHours?: number; readonly capacityDoubt?: number }
  readonly whyNoMeter?: string | undefined
}

const address = '127.0.0.1'
/** A page that has stopped reading is cut off before its backlog passes this. */
const backlogBytes = 1_000_000
const needsToken =
  'This server keeps its meter behind a token. Open the whole address that curvewatt demo printed.'

const commonHeaders = {
  // Isolation gives the page a finer clock.
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Content-Security-Policy': "connect-src 'self'; base-uri 'none'; frame-ancestors 'none'",
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
}

function send(response: ServerResponse, status: number, { type, body }: PageFile): void {
  const content = { 'Content-Type': type, 'Content-Length': body.length }
  response.writeHead(status, { ...commonHeaders, ...content }).end(body)
}

const refuse = (response: ServerResponse, status: number, why: string) =>
  send(response, status, { type: 'text/plain; charset=utf-8', body: Buffer.from(`${why}\n`) })

const sendJson = (response: ServerResponse, value: unknown) =>
  send(response, 200, { type: 'application/json', body: Buffer.from(JSON.stringify(value)) })

/** The Host check stops DNS rebinding, and the Origin check other sites' pages. */
function isFromOwnPage({ headers, socket }: IncomingMessage): boolean {
  const own = [address, 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`))
  const asked = own.find(({ host }) => host === headers.host?.toLowerCase())
  return asked !== undefined && (headers.origin ?? asked.origin) === asked.origin
}

function hasToken({ headers }: IncomingMessage, token: string): boolean {
  const digest = (text: string) => createHash('sha256').update(text).digest()
  return timingSafeEqual(digest(headers.authorization ?? ''), digest(`Bearer ${token}`))
}

function stream(relay: Relay, response: ServerResponse): void {
  response.writeHead(200, { ...commonHeaders, 'Content-Type': 'application/x-ndjson' })
  response.flushHeaders()
  const stop = relay.listen((message) => {
    response.write(`${JSON.stringify(message)}\n`)
    if (message.failure) response.end()
    else if (response.writableLength > backlogBytes) response.destroy()
  })
  response.on('close', stop)
}

function describeSource(
  { meter, gauge, whyNoMeter }: DemoServerOptions,
  { failure }: Relay,
  trusted: boolean,
): Partial<ServerInfo> {
  if (!meter && !gauge) return { whyNoMeter }
  if (!trusted) return { whyNoMeter: needsToken }
  if (failure) return { whyNoMeter: failure }
  if (meter) {
    const { scope, name, periodSeconds, clockErrorMs } = meter
    return { meter: { scope, name, periodSeconds, clockErrorMs } }
  }
  return {
    gauge: { capacityWattHours: gauge?.capacityWattHours, capacityDoubt: gauge?.capacityDoubt },
  }
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, address), 'listening')
    return (server.address() as AddressInfo).port
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException
    const remedy = 'Choose another with --port N, or any free one with --port 0.'
    throw code === 'EADDRINUSE'
      ? codedError('port-busy', `Port ${port} is in use by another program. ${remedy}`)
      : codedError('port-refused', `Port ${port} cannot be opened (${message}). ${remedy}`)
  }
}

export async function startDemoServer(options: DemoServerOptions): Promise<DemoServer> {
  const files = readPage(options.folder)
  const server = createServer()
  const port = await listen(server, options.port)
  const relay = new Relay(options, options.onMeterLost)
  // Power samples are a side channel, and loopback is open to every user of the machine.
  const token = randomBytes(24).toString('base64url')
  const { runtime: _ofThisProcess, ...machine } = describeMachine()

  server.on('request', (request, response) => {
    if (!isFromOwnPage(request)) return refuse(response, 403, "Only the demo's own page is served.")
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      return refuse(response.setHeader('Allow', 'GET, HEAD'), 405, 'Only GET and HEAD are served.')
    }
    const [path = ''] = (request.url ?? '').split('?')
    const trusted = hasToken(request, token)
    if (path === '/server.json') {
      const source = describeSource(options, relay, trusted)
      return sendJson(response, { machine, watts: options.watts, ...source } satisfies ServerInfo)
    }
    if (path.startsWith('/relay/') && !trusted) return refuse(response, 403, needsToken)
    if (path === '/relay/clock') return sendJson(response, wallClock())
    if (path === '/relay/stream' && request.method === 'GET') return stream(relay, response)
    const file = files.get(path)
    return file ? send(response, 200, file) : refuse(response, 404, 'There is no such file.')
  })

  return {
    url: `http://${address}:${port}/${options.meter || options.gauge ? `?token=${token}` : ''}`,
    async close() {
      relay.close()
      const closed = once(server.close(), 'close')
      server.closeAllConnections()
      await closed
    },
  }
}
