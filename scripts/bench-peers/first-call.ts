/** Import to first secret, in a browser that has compiled none of it yet. */
import { p256 } from '../../src/entries/p256.js'
import { wallClock } from '../../src/measure/clock.js'
import type { Runner } from '../../src/measure/run/runner.js'
import { type Browser, bundleForBrowser, runInBrowser } from '../browser-run.js'

/** A runner whose every window is the one first call of a browser that it starts. */
export async function firstCallRunner(browser: Browser): Promise<Runner> {
  const script = await bundleForBrowser('src/entries/p256.ts')
  const secretKey = p256.utils.randomSecretKey()
  const peer = p256.getPublicKey(p256.utils.randomSecretKey(), false)
  // The download is left out: the module comes from a blob, once the browser has done starting.
  const body = `
    const url = URL.createObjectURL(await (await fetch('/p256.js')).blob())
    await new Promise((resolve) => setTimeout(resolve, 4000))
    const began = performance.now()
    const { p256 } = await import(url)
    p256.deriveSecret(Uint8Array.of(${secretKey}), Uint8Array.of(${peer}))
    return (performance.now() - began) / 1000`
  return {
    name: 'P-256 import to first secret: curvewatt',
    details: {},
    warmUp: async () => {},
    async window() {
      const start = wallClock()
      const seconds = await runInBrowser<number>(browser, { '/p256.js': script }, body)
      return { start, end: wallClock(), seconds, operations: 1 }
    },
  }
}
