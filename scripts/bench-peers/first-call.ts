/** Import to first secret, in a browser that has compiled none of it yet. */
import { p256 } from '../../src/entries/p256.js'
import { type Browser, bundleForBrowser, runInBrowser } from '../browser-run.js'
import type { Timing } from './race.js'

export async function timeFirstCall(browser: Browser, launches: number): Promise<Timing[]> {
  const script = await bundleForBrowser('src/entries/p256.ts')
  const secretKey = p256.utils.randomSecretKey()
  const peer = p256.getPublicKey(p256.utils.randomSecretKey(), false)
  // The download is left out: the module comes from a blob, once the browser has settled.
  const body = `
    const url = URL.createObjectURL(await (await fetch('/p256.js')).blob())
    await new Promise((resolve) => setTimeout(resolve, 1500))
    const start = performance.now()
    const { p256 } = await import(url)
    p256.deriveSecret(Uint8Array.of(${secretKey}), Uint8Array.of(${peer}))
    const derived = performance.now()
    p256.keygen()
    return [derived - start, performance.now() - derived]`
  const runs: [number, number][] = []
  while (runs.length < launches)
    runs.push(await runInBrowser(browser, { '/p256.js': script }, body))
  return [
    { id: 'P-256 import to first secret: curvewatt', rounds: runs.map(([ms]) => 1000 * ms) },
    { id: 'P-256 first keygen after it: curvewatt', rounds: runs.map(([, ms]) => 1000 * ms) },
  ]
}
