import { onTestFinished } from 'vitest'
import { wallClock } from '../../src/measure/clock.js'
import { LiveMeter } from '../../src/measure/meters/meter.js'

const idleWatts = 5

/**
 * Replaces the clocks and timers with ones that only work and sleep advance, so that a run has one
 * right answer however loaded the real machine is. It lasts for one test.
 */
export function virtualMachine() {
  let [ms, joules, wallOffset] = [0, 0, Date.UTC(2030, 0)]
  const work = (duration, watts = 25) => {
    ms += duration
    joules += (watts * duration) / 1000
  }
  wallClock()
  // Plain functions: a spy would keep a record of millions of calls.
  const replace = (object, name, replacement) => {
    const original = object[name]
    object[name] = replacement
    onTestFinished(() => {
      object[name] = original
    })
  }
  replace(performance, 'now', () => {
    work(1e-5, idleWatts)
    return ms
  })
  replace(Date, 'now', () => Math.floor(wallOffset + ms))
  replace(globalThis, 'setTimeout', (wake, delay) => {
    work(Math.max(delay, 1), idleWatts)
    setImmediate(wake)
  })

  return {
    work,
    get joules() {
      return joules
    },
    setClock(forwardMs) {
      wallOffset += forwardMs
    },
    meter() {
      let before = { ms, joules }
      const poll = () => {
        const time = wallClock()
        meter.push({ time, watts: (1000 * (joules - before.joules)) / (ms - before.ms) })
        before = { ms, joules }
      }
      const meter = new LiveMeter({ scope: 'package', clockErrorMs: 0, poll })
      poll()
      return meter
    },
  }
}
