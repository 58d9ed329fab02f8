/** Date.now() is this far from the monotonic clock only if it was set, or the machine slept. */
const jumpMs = 5

let origin = Number.NaN
let dateStepMs = 0

/** The smallest rise that a clock shows, in its own unit. */
function stepOf(clock: () => number): number {
  const rises = Array.from({ length: 3 }, () => {
    const before = clock()
    let after = before
    // The bound is for a clock that a test has frozen.
    for (let spins = 0; after === before && spins < 1e6; spins++) after = clock()
    return after - before
  })
  return Math.min(...rises)
}

/** The resolution of the monotonic clock, which browsers coarsen. */
export function timerStepSeconds(): number {
  return stepOf(() => performance.now()) / 1000
}

/**
 * Wall-clock milliseconds since 1970, with the steadiness and resolution of the monotonic clock.
 * It jumps when the wall clock does.
 */
export function wallClock(): number {
  dateStepMs ||= stepOf(Date.now)
  const before = performance.now()
  const wall = Date.now()
  const after = performance.now()
  const slack = jumpMs + Math.min(dateStepMs, 100)
  if (!(wall > origin + before - slack && wall < origin + after + slack)) {
    origin = wall + 0.5 - after
  }
  return origin + after
}

/** Resolves after `seconds`, or as soon as the signal aborts. */
export function sleep(seconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer)
      signal?.removeEventListener('abort', wake)
      resolve()
    }
    const timer = setTimeout(wake, signal?.aborted ? 0 : seconds * 1000)
    signal?.addEventListener('abort', wake)
  })
}

/** Lets signals, messages and input be handled, without a timer's millisecond of sleep. */
export function yieldToEvents(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === 'function') return void setImmediate(resolve)
    const { port1, port2 } = new MessageChannel()
    port1.onmessage = () => {
      port1.close()
      resolve()
    }
    port2.postMessage(null)
  })
}

/** What `work` gives, or undefined as soon as a signal aborts, even if `work` never settles. */
export function unlessAborted<Value>(
  work: Value | Promise<Value>,
  ...signals: readonly (AbortSignal | undefined)[]
): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const giveUp = () => resolve(undefined)
    if (signals.some((signal) => signal?.aborted)) giveUp()
    for (const signal of signals) signal?.addEventListener('abort', giveUp)
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => {
        for (const signal of signals) signal?.removeEventListener('abort', giveUp)
      })
  })
}
