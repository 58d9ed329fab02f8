/** A recorder in another process, such as `curvewatt-rapl` or turbostat, piped to this one. */

import { performance } from 'node:perf_hooks'
import type { Readable } from 'node:stream'
import { wallClock } from '../measure/clock.js'
import { LiveTrace } from '../measure/meters/live-trace.js'
import type { LiveMeter } from '../measure/meters/meter.js'

/** A thread that worked for less than this since the last piece cannot have seen this one late. */
const mostBusyMs = 25
const firstLineMs = 5000

/**
 * Opens the meter once its samples are seen to be live, however long the first takes: sudo may be
 * asking for a password. Destroy `input` to close it.
 */
export function openRecorderStream(input: Readable, column?: string | number): Promise<LiveMeter> {
  const trace = new LiveTrace({ column })
  return new Promise((resolve, reject) => {
    let failed = false
    let busyMs = 0
    const fail = (error: Error) => {
      failed = true
      trace.meter?.end(error)
      reject(error)
    }
    const attempt = (action: () => void) => {
      try {
        if (!failed) action()
      } catch (error) {
        fail(error as Error)
      }
    }
    const finish = () => attempt(() => fail(trace.end()))
    input
      .setEncoding('utf8')
      .on('data', (piece: string) =>
        attempt(() => {
          const { active } = performance.eventLoopUtilization()
          trace.write(piece, { at: wallClock(), wasIdle: active - busyMs < mostBusyMs })
          busyMs = active
          if (trace.meter) resolve(trace.meter)
        }),
      )
      .once('data', () =>
        setTimeout(() => attempt(() => trace.checkLineEnded()), firstLineMs).unref(),
      )
      .on('error', fail)
      .on('end', finish)
      .on('close', finish)
    if (input.destroyed || input.readableEnded) finish()
  })
}
