import { codedError } from '../../errors.js'
import { assertOptions, badOption } from '../../options.js'
import { covers, wattsWithin } from '../readings/series.js'
import { median } from '../statistics.js'
import { nearestDay } from '../traces/dates.js'
import type { Recording, Trace } from '../traces/trace.js'
import type { Report, Window } from './report.js'
import { shortestWindowSeconds } from './settings.js'
import { summarize } from './summary.js'

export interface JoinOptions {
  /**
   * How many seconds into the trace the run began, warm-up included. Needed where the trace has no
   * time of day; where it has, this overrides it.
   */
  readonly offsetSeconds?: number
}

/** Allowed for an offset that someone read from a plot or a stopwatch. */
const offsetErrorMs = 50

function recordingOf({ recording }: Trace): Recording {
  if (recording?.modelled) {
    throw codedError(
      'trace-not-measured',
      `This trace holds a model's figures (${recording.scope}), not a meter's. Record the whole processor.`,
    )
  }
  if (recording) return recording
  throw codedError(
    'trace-needs-interval',
    'This trace has no clock. Give the interval that it was recorded at (--interval SECONDS).',
  )
}

/** What to add to the times of a trace's recording to put them on the report's clock, in ms. */
export function traceShift(report: Report, trace: Trace, options: JoinOptions = {}): number {
  const { clock, times, clockBreakLine } = recordingOf(trace)
  const [first, last] = [times[0] as number, times.at(-1) as number]
  assertOptions(options, ['offsetSeconds'])
  const { offsetSeconds } = options
  if (offsetSeconds !== undefined) {
    if (!Number.isFinite(offsetSeconds)) throw badOption('offsetSeconds', 'a number', offsetSeconds)
    return report.startedAt - offsetSeconds * 1000 - first
  }
  if (clockBreakLine !== undefined && clock !== 'elapsed') {
    throw codedError(
      'trace-needs-offset',
      `This trace's clock goes back or changes at line ${clockBreakLine}, so a time in it could mean two moments. Split the file there, or say how many seconds into it the run began (--offset SECONDS).`,
    )
  }
  const toUtc = -report.utcOffsetMinutes * 60_000
  switch (clock) {
    case 'utc':
      return 0
    case 'local':
      return toUtc
    case 'time-of-day': {
      const middle = (first + last) / 2
      return nearestDay(middle + toUtc, report.startedAt) - middle
    }
    case 'elapsed':
      throw codedError(
        'trace-needs-offset',
        'This trace has no date or time of day. Say how many seconds into it the run began (--offset SECONDS).',
      )
  }
}

function withoutMetering({ watts, wattsApart, unmetered, ...window }: Window): Window {
  return window
}

/** The report with its energy measured by a trace that was recorded during its run. */
export function joinTrace(report: Report, trace: Trace, options: JoinOptions = {}): Report {
  const recording = recordingOf(trace)
  const shift = traceShift(report, trace, options)
  const errorMs = options.offsetSeconds === undefined ? recording.clockErrorMs : offsetErrorMs
  requireCover(report, recording, shift)

  const windows = report.windows.map(withoutMetering).map((window) => {
    if (window.dropped) return window
    return {
      ...window,
      ...wattsWithin(recording, window.start - shift, window.end - shift, errorMs),
    }
  })
  const { scope } = recording
  const { warnings } = trace
  const joined = summarize(
    { ...report, basis: 'measured', scope, meter: trace.format, windows, warnings },
    report.results,
  )

  const bare = joined.results.find(({ energy }) => !energy.grossJoulesPerOp)
  if (!bare) return joined
  const reason = windows.find((w) => w.workload === bare.workload && w.unmetered)?.unmetered
  const { times } = recording
  const stepMs = median(times.slice(1, 1000).map((time, i) => time - (times[i] as number)))
  const enough = shortestWindowSeconds({ periodSeconds: stepMs / 1000, clockErrorMs: errorMs })
  throw codedError(
    'nothing-metered',
    `The trace gives no figure for any window of ${bare.workload}: the first was refused because ${reason}. With a sample every ${Number((stepMs / 1000).toPrecision(2))} s it needs unbroken windows of about ${enough} s (--window), and the report's last ${report.settings.windowSeconds} s.`,
  )
}

function requireCover(report: Report, recording: Recording, shift: number): void {
  const kept = report.windows.filter(({ dropped }) => !dropped)
  const outside = kept.filter(({ start, end }) => !covers(recording, start - shift, end - shift))
  if (outside.length === 0) return
  const { times, clock } = recording
  // The times are shown as the trace's own file has them.
  const isLocal = clock === 'local' || clock === 'time-of-day'
  const zoneMs = isLocal ? report.utcOffsetMinutes * 60_000 : 0
  const dateOf = (time: number) => new Date(time + zoneMs).toJSON()?.slice(0, -1) ?? time
  const span = (from = 0, to = 0) => `from ${dateOf(from)} to ${dateOf(to)}`
  throw codedError(
    'trace-does-not-cover',
    `The trace does not cover ${outside.length} of the report's ${kept.length} windows. In ${isLocal ? 'local time' : 'UTC'}, it runs ${span((times[0] as number) + shift, (times.at(-1) as number) + shift)}, and they run ${span(kept[0]?.start, kept.at(-1)?.end)}. Record the whole run or, if the clocks differ, say how many seconds into the trace it began (--offset SECONDS).`,
  )
}
