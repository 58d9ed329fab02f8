/** Power over time, from a run, a trace or the live meter, ready to draw. */

import type { Report, Sample, Series } from 'curvewatt/measure'
import type { Run } from '../list/run.js'
import type { TraceFile } from '../list/trace-file.js'
import { counted, formatSeconds } from '../ui/format.js'
import type { KeyItem } from '../ui/parts.js'

/** Mean power over the step that ends at `seconds`. NaN across a gap. */
export interface Step {
  readonly seconds: number
  readonly watts: number
}

/** A window, under its workload's colour and number. */
export interface Span {
  readonly from: number
  readonly to: number
  readonly workload: string | null
}

/** Its times are the seconds of the chart's axis. */
export interface Timeline {
  readonly note: string
  readonly from: number
  readonly to: number
  readonly steps: readonly Step[]
  readonly assumed?: boolean
  readonly spans: readonly Span[]
  /** In the order of their numbers. Null stands for idle windows. */
  readonly workloads: readonly (string | null)[]
}

type Power = Pick<Series, 'times' | 'watts'>

const liveSpanMs = 20_000
/** A gap that is longer than this share of the recorded time is drawn as that share. */
const longestGapShare = 0.04

const powerOf = (samples: readonly Sample[]): Power => ({
  times: samples.map(({ time }) => time),
  watts: samples.map(({ watts }) => watts ?? Number.NaN),
})

/** The steps that touch a span, with the one on each side, counted from the time `zero`. */
function within({ times, watts }: Power, from: number, to: number, zero: number): Step[] {
  const before = times.findLastIndex((time) => time < from)
  const [first, end] = [Math.max(0, before), times.findLastIndex((time) => time <= to) + 2]
  return times
    .slice(first, end)
    .map((time, i) => ({ seconds: (time - zero) / 1000, watts: watts[first + i] ?? Number.NaN }))
}

function windowMeans({ windows, results, basis, settings }: Report): Power {
  const drains = new Map(results.map(({ workload, energy }) => [workload, energy.watts?.mean]))
  return {
    times: windows.flatMap(({ start, end }) => [start, end]),
    watts: windows.flatMap(({ watts, workload }) => {
      const known = basis === 'modelled' ? settings.watts : (watts ?? drains.get(workload ?? ''))
      return [Number.NaN, known ?? Number.NaN]
    }),
  }
}

const aligned = (errorMs: number) => `with the clocks aligned to within ${errorMs.toFixed(1)} ms.`

const windowNotes = {
  modelled: 'No meter was read: the dashed line is the assumed power.',
  battery: 'The mean drain of the whole device.',
  measured: 'The mean power of each window.',
}

/** The finest record of a run's power that the page has, and what to add to its times. */
function bestRecord(run: Run): { power: Power; shift: number; note: string } {
  const [report, joined, { power }] = [run.report.value, run.joined.value, run.content.value]
  if (run.whyNoJoules.value) {
    return { power: { times: [], watts: [] }, shift: 0, note: 'The power is withheld.' }
  }
  const recording = joined?.trace.reading.value.value?.recording
  if (joined && recording) {
    return {
      power: recording,
      shift: joined.shift,
      note: `${joined.trace.name}, joined to the run.`,
    }
  }
  if (!power) return { power: windowMeans(report), shift: 0, note: windowNotes[report.basis] }
  const note = `${report.meter ?? 'The meter'}, ${aligned(power.clockErrorMs)}`
  return { power: powerOf(power.samples), shift: 0, note }
}

/** `round` is counted from 1. Any that the run lacks shows the whole of it. */
export function timelineOfRun(run: Run, round: number | undefined): Timeline {
  const { startedAt: zero, basis, windows, results, settings } = run.report.value
  const ofRound = windows.filter((window) => window.round + 1 === round)
  const shown = ofRound.length > 0 ? ofRound : windows
  const [from, to] = [ofRound[0]?.start ?? zero, shown.at(-1)?.end ?? zero]
  const { power, shift, note } = bestRecord(run)
  const seconds = (time: number) => (time - zero) / 1000
  return {
    note,
    from: seconds(from),
    to: seconds(to),
    steps: within(power, from - shift, to - shift, zero - shift),
    assumed: basis === 'modelled',
    spans: shown.flatMap(({ dropped, start, end, workload }) =>
      dropped ? [] : [{ from: seconds(start), to: seconds(end), workload }],
    ),
    workloads: [...results.map(({ workload }) => workload), ...(settings.idle ? [null] : [])],
  }
}

/** Long gaps are shortened: recordings appended to one file may lie days apart. */
export function timelineOfTrace({ reading }: TraceFile): Timeline | undefined {
  const { recording, seconds: recorded } = reading.value.value ?? {}
  if (!recording) return undefined
  const longestGap = longestGapShare * (recorded ?? 0)
  const cut = { gaps: 0, seconds: 0 }
  const [zero = 0] = recording.times
  const steps = recording.times.map((time, i): Step => {
    const watts = recording.watts[i] ?? Number.NaN
    const length = (time - (recording.times[i - 1] ?? time)) / 1000
    const excess = Number.isNaN(watts) ? Math.max(0, length - longestGap) : 0
    cut.seconds += excess
    if (excess > 0) cut.gaps++
    return { seconds: (time - zero) / 1000 - cut.seconds, watts }
  })
  const shortened =
    cut.gaps > 0
      ? ` The axis leaves out ${formatSeconds(cut.seconds)} of ${counted(cut.gaps, 'gap')}.`
      : ''
  const note = `The whole trace (${recording.scope}).${shortened}`
  return { note, from: 0, to: steps.at(-1)?.seconds ?? 0, steps, spans: [], workloads: [] }
}

/** What the meter has read lately. */
export function liveTimeline(samples: readonly Sample[], errorMs: number): Timeline | undefined {
  const now = samples.at(-1)?.time
  if (!now) return undefined
  const recent = samples.slice(samples.findLastIndex(({ time }) => time < now - liveSpanMs) + 1)
  const steps = within(powerOf(recent), now - liveSpanMs, now, now)
  const note = `Live, ${aligned(errorMs)}`
  return { note, from: -liveSpanMs / 1000, to: 0, steps, spans: [], workloads: [] }
}

/**
 * A colour and a number for each workload, and grey for idle windows. The hues share the circle
 * evenly, so none comes twice, and neighbours on it differ in lightness too.
 */
export function windowKey({ workloads }: Timeline, dark: boolean): Map<string | null, KeyItem> {
  const { length } = workloads.filter((workload) => workload !== null)
  return new Map(
    workloads.map((workload, index): [string | null, KeyItem] => {
      if (workload === null) return [null, { label: 'idle', fill: dark ? '#343a3f' : '#e4e4e4' }]
      const hue = Math.round(170 + (360 * index) / length) % 360
      const depth = 7 * (index % 3)
      const fill = dark ? `hsl(${hue}, 42%, ${16 + depth}%)` : `hsl(${hue}, 65%, ${88 - depth}%)`
      return [workload, { label: workload, fill, mark: String(index + 1) }]
    }),
  )
}

/** The seconds in the unit of the axis, and that unit. */
export function timeUnit({ from, to }: Timeline): readonly [seconds: number, name: string] {
  if (to - from > 3 * 3600) return [3600, 'h']
  return to - from > 600 ? [60, 'min'] : [1, 's']
}
