/** Counts the calls that ran on the kernels and those that stayed with noble, and prints them. */
import { shared } from './shared.js'

/** By method: the calls that ran on the kernels, and by reason those that did not. */
type Counts = Record<string, { kernels: number; noble: Record<string, number> }>

const PRINT_DELAY_MILLISECONDS = 1000

function textOf(counts: Counts): string {
  const lines = Object.entries(counts)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([method, { kernels, noble }]) => {
      const left = Object.values(noble).reduce((sum, calls) => sum + calls, 0)
      return [
        `  ${method}: ${kernels} on the kernels, ${left} with noble`,
        ...Object.entries(noble).map(([reason, calls]) => `    ${calls} because ${reason}`),
      ]
    })
  if (lines.length === 0)
    lines.push('  This thread called no replaced method, so nothing ran on the kernels.')
  return ["curvewatt-overlay's counts so far (calls of Point are not seen):", ...lines].join('\n')
}

/**
 * Starts counting, unless that has begun. The counts are printed a second after they change, since a
 * page or a server has no end at which to print them, and also when a process exits.
 */
export function countCalls(): void {
  if (shared().onCall) return
  const counts: Counts = {}
  Reflect.set(globalThis, 'curvewattOverlayCounts', counts)
  const process = globalThis.process?.versions?.node ? globalThis.process : undefined
  let timer: ReturnType<typeof setTimeout> | undefined

  function print(): void {
    if (timer === undefined) return
    timer = undefined
    // A program's standard output may be its result.
    console[process ? 'error' : 'info'](textOf(counts))
  }
  function printSoon(): void {
    timer ??= setTimeout(print, PRINT_DELAY_MILLISECONDS)
    timer.unref?.()
  }

  shared().onCall = (method, reason) => {
    counts[method] ??= { kernels: 0, noble: {} }
    const count = counts[method]
    if (reason === undefined) count.kernels++
    else count.noble[reason] = (count.noble[reason] ?? 0) + 1
    printSoon()
  }
  process?.once('exit', print)
  printSoon()
}
