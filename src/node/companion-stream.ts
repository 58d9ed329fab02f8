/** RAPL, read by `curvewatt-rapl` in another process and piped to this one. */

import { createInterface } from 'node:readline'
import type { Readable } from 'node:stream'
import { codedError } from '../errors.js'
import { LiveMeter } from '../measure/meters/meter.js'
import {
  companionFormat,
  explainSilence,
  RaplCounters,
  zoneOfColumn,
} from '../measure/meters/rapl.js'
import { companionVersionError } from '../measure/traces/companion.js'

/** Of the companion's own time, for its counters to be seen to move. */
const startMs = 1500
/** A first sample older than this comes from a file, not from a running companion. */
const staleMs = 60_000

const notCompanion = (line: string) =>
  codedError(
    'bad-companion-stream',
    `Standard input is not the output of curvewatt-rapl: it has the line ${JSON.stringify(line.slice(0, 60))}. Join other tools' traces to a saved report with curvewatt energy FILE --report REPORT.`,
  )

const endedEarly = () =>
  codedError(
    'meter-lost',
    'The companion ended before it sent a usable sample. Its own message, or that of sudo, says why.',
  )

const endedMidRun = () =>
  codedError(
    'meter-lost',
    'The companion ended while it was still needed. Run it without --duration, or with a longer one.',
  )

const stale = () =>
  codedError(
    'bad-companion-stream',
    'These samples were recorded earlier. Join a saved trace to its report with curvewatt energy FILE --report REPORT.',
  )

/**
 * Opens the meter once the counters have been seen to move, however long the first sample takes:
 * sudo may be asking for a password. Destroy `input` to close it.
 */
export function openCompanionStream(input: Readable): Promise<LiveMeter> {
  return new Promise((resolve, reject) => {
    let titles: string[] | undefined
    let live: { meter: LiveMeter; counters: RaplCounters; began: number } | undefined
    let lastTime = Number.NEGATIVE_INFINITY
    let opened = false
    const fail = (error: Error) => {
      live?.meter.end(error)
      reject(error)
    }

    function start(time: number, readings: number[]) {
      if (Date.now() - time > staleMs) throw stale()
      const zones = (titles ?? []).map((title) => {
        const zone = zoneOfColumn(title)
        if (!zone) throw notCompanion(title)
        return zone
      })
      const counters = new RaplCounters(zones, readings)
      const meter = new LiveMeter({
        scope: counters.scope,
        explainSilence: () => explainSilence(counters),
      })
      return { meter, counters, began: time }
    }

    function readSample(time: number, readings: number[]): void {
      live ??= start(time, readings)
      if (time <= lastTime) return
      lastTime = time
      const sample = live.counters.next(time, readings)
      if (sample) live.meter.push(sample)
      if (sample?.watts) {
        opened = true
        resolve(live.meter)
      } else if (!opened && time - live.began > startMs) {
        throw explainSilence(live.counters) ?? endedEarly()
      }
    }

    function readLine(line: string): void {
      const format = /^# (curvewatt-rapl\/\d+)/.exec(line)?.[1]
      if (format && format !== companionFormat) throw companionVersionError(format)
      if (line.startsWith('#') || line === '') return
      const [first, ...cells] = line.split(',')
      if (first === 'time_ms') {
        if (titles && String(titles) !== String(cells)) throw notCompanion(line)
        titles = cells
        live?.counters.breakSeries()
      } else if (cells.length === titles?.length && /^[\d.]+(,\d*)+$/.test(line)) {
        readSample(
          Number(first),
          cells.map((cell) => (cell ? Number(cell) : Number.NaN)),
        )
      } else throw opened ? endedMidRun() : notCompanion(line)
    }

    createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })
      .on('line', (line) => {
        try {
          readLine(line)
        } catch (error) {
          fail(error as Error)
        }
      })
      .on('error', fail)
      .on('close', () => {
        fail(opened ? endedMidRun() : ((live && explainSilence(live.counters)) ?? endedEarly()))
      })
  })
}
