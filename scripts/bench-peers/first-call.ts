/** Import to first secret, in a browser that has compiled none of it yet. */
import { p256 } from '../../src/entries/p256.js'
import { type Browser, bundleForBrowser, runInBrowser } from '../browser-run.js'
import type { Timing } from './race.js'

export async function timeFirstCall(browser: Browser, launches: number): Promise<Timing[]> {
  const script = await bundleForBrowser('src/entries/p256.ts')
  const secretKey = p256.utils.randomSecretKey()
  const peer = p256.getPublicKey(p256.utils.randomSecretKey(), false)
  // The download is left out: the module comes from a blob, once the browser has done starting.
  // An empty module, imported last, shows how much of the time is the browser's own.
  const body = `
    const url = URL.createObjectURL(await (await fetch('/p256.js')).blob())
    const empty = URL.createObjectURL(new Blob([''], { type: 'text/javascript' }))
    await new Promise((resolve) => setTimeout(resolve, 4000))
    const marks = [performance.now()]
    const { p256 } = await import(url)
    p256.deriveSecret(Uint8Array.of(${secretKey}), Uint8Array.of(${peer}))
    marks.push(performance.now())
    p256.keygen()
    marks.push(performance.now())
    await import(empty)
    marks.push(performance.now())
    return marks.slice(1).map((mark, i) => 1000 * (mark - marks[i]))`
  const runs: number[][] = []
  while (runs.length < launches)
    runs.push(await runInBrowser(browser, { '/p256.js': script }, body))
  const steps = ['P-256 import to first secret', 'P-256 first keygen', 'import of an empty module']
  return steps.map((id, step) => ({ id, rounds: runs.map((micros) => micros[step] ?? 0) }))
}
