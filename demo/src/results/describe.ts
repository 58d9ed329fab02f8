/** What a reader must know to judge a report's figures. */

import type { Report } from 'curvewatt/measure'
import { counted, formatTick } from '../ui/format.js'

const browsers = [/Edg\/\d+/, /Firefox\/\d+/, /Chrome\/\d+/, /Version\/\d+(?=.*Safari)/]

/** `Chrome 140` from a user agent. Anything else is left as it is. */
function runtimeName(runtime: string): string {
  const [found] = browsers.flatMap((pattern) => pattern.exec(runtime) ?? [])
  return found?.replace('Edg', 'Edge').replace('Version', 'Safari').replace('/', ' ') ?? runtime
}

/** The machine and the method, in a line. */
export function describeRun({ machine, settings, results, basis, complete }: Report): string {
  const rounds = results.reduce((most, result) => Math.max(most, result.rounds), 0)
  const done = complete ? counted(rounds, 'round') : `${rounds} of ${settings.rounds} rounds`
  const method =
    basis === 'battery'
      ? 'drain test; energy has bounds, not intervals'
      : `${done} of ${formatTick(settings.windowSeconds, 's')}; 95% intervals`
  const runtime = machine.runtime && runtimeName(String(machine.runtime))
  return [machine.cpu, runtime, method].filter(Boolean).join(' · ')
}

const webCryptoNote =
  'WebCrypto does the same job by importKey and deriveBits, awaited one at a time.'

/** Its warnings, the windows that were left out, and its workloads' notes. */
export function caveatsOf({ warnings, windows, results }: Report): string[] {
  const reasons = windows.flatMap(({ dropped, unmetered }) => {
    if (dropped) return [`dropped: ${dropped}`]
    return unmetered ? [`without energy: ${unmetered}`] : []
  })
  const exclusions = [...new Set(reasons)].map((reason) => {
    const { length } = reasons.filter((other) => other === reason)
    return `${length} of ${windows.length} windows ${reason}.`
  })
  const notes = results.flatMap(
    ({ workload, note }) => note ?? (workload.includes('/webcrypto/') ? webCryptoNote : []),
  )
  return [...new Set([...exclusions, ...warnings, ...notes])]
}
