/** Safari has no command line for a fresh window: its WebDriver starts it and opens the page. */

import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'

/** The driver cannot choose a port itself and say which. */
export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address() as AddressInfo
  await once(probe.close(), 'close')
  return port
}

interface Session {
  readonly sessionId: string
  readonly capabilities: { readonly browserVersion?: string }
}

/** Waits for the driver at `port` and has it open `url`. Resolves to the browser's version. */
export async function openByDriver(
  port: number,
  url: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  const driver = `http://127.0.0.1:${port}`
  async function post<Value>(path: string, body: object): Promise<Value> {
    const response = await fetch(driver + path, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
      signal,
    })
    const { value } = await response.json()
    if (!response.ok) throw new Error(value?.message || value?.error || response.statusText)
    return value
  }

  while (!(await fetch(`${driver}/status`, { signal }).catch(() => undefined))) {
    await sleep(50, undefined, { signal })
  }
  // A page that computes for long must not count as one that failed to load.
  const wanted = { capabilities: { alwaysMatch: { pageLoadStrategy: 'none' } } }
  const { sessionId, capabilities } = await post<Session>('/session', wanted)
  await post(`/session/${sessionId}/url`, { url })
  return capabilities.browserVersion
}
