/** The page's line to `curvewatt demo`. On a static host there is none. */

import { signal } from '@preact/signals'
import type { BatteryReading, Meter, Report, Sample } from 'curvewatt/measure'

export type RelayedMeter = Pick<Meter, 'scope' | 'name' | 'periodSeconds' | 'clockErrorMs'>

/** The server's `server.json`. */
export interface ServerInfo {
  readonly machine: Report['machine']
  readonly watts?: number
  readonly meter?: RelayedMeter
  readonly gauge?: { readonly capacityWattHours?: number; readonly capacityDoubt?: number }
  readonly whyNoMeter?: string
}

/** One line of the server's stream, on the server's clock. */
export interface RelayMessage {
  readonly samples?: readonly Sample[]
  readonly battery?: BatteryReading
  readonly failure?: string
}

export const server = signal<ServerInfo | undefined>(undefined)

const tokenKey = 'curvewatt-token'

/** Moves the token out of the address, so that a link that is passed on does not carry it. */
function takeToken(): string | null {
  const address = new URL(location.href)
  const token = address.searchParams.get('token')
  address.searchParams.delete('token')
  if (token) history.replaceState(history.state, '', address)
  try {
    if (token) sessionStorage.setItem(tokenKey, token)
    return sessionStorage.getItem(tokenKey)
  } catch {
    // With storage blocked, the token lasts until the page is reloaded.
    return token
  }
}

const token = takeToken()

export async function ask(path: string, signal?: AbortSignal): Promise<Response> {
  const headers = token ? { Authorization: `Bearer ${encodeURIComponent(token)}` } : undefined
  const response = await fetch(path, { headers, signal })
  if (response.ok) return response
  throw new Error(`The server answered ${path} with status ${response.status}.`)
}

export async function findServer(): Promise<void> {
  const info: ServerInfo | null = await ask('server.json')
    .then((response) => response.json())
    .catch(() => null)
  server.value = info ?? undefined
}

/** The stream's messages, until it ends. */
export async function* relayMessages(signal: AbortSignal): AsyncGenerator<RelayMessage> {
  const { body } = await ask('relay/stream', signal)
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader()
  let rest = ''
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split('\n')
    rest = lines.pop() ?? ''
    for (const line of lines) yield JSON.parse(line)
  }
}
