/** Power over time, with each workload's windows shaded. */

import type { ChartConfiguration, Plugin } from 'chart.js'
import type { Report } from 'curvewatt/measure'
import { running } from '../run/job.js'
import { text } from '../selection.js'
import { joined, run, shown, trace } from '../state.js'
import { axisStyle, type ChartPanel, canvasFont } from '../ui/chart.js'
import { colour, isDark } from '../ui/theme.js'
import { alignment, latestSample, samples } from './relay.js'
import { server } from './server.js'

/** Mean power over the step that ends at `time`. NaN across a gap. */
interface Step {
  readonly time: number
  readonly watts: number
}

export interface Timeline {
  readonly note: string
  /** The time that the axis calls zero, and the span that it shows, in milliseconds. */
  readonly zero: number
  readonly from: number
  readonly to: number
  readonly steps: readonly Step[]
  readonly assumed?: boolean
  readonly report?: Report
}

/** Counted from 1. Anything else shows the whole run. */
export const shownRound = text('round', '')

const liveSpanMs = 20_000
/** In pixels: a narrower window has no room for its workload's number. */
const narrowestNumbered = 12

/** The steps that touch a span, with the one on each side. */
function within(
  times: readonly number[],
  wattsAt: (index: number) => number,
  from: number,
  to: number,
  shift = 0,
) {
  const first = Math.max(
    0,
    times.findLastIndex((time) => time + shift < from),
  )
  const end = times.findLastIndex((time) => time + shift <= to) + 2
  return times
    .slice(first, end)
    .map((time, i) => ({ time: time + shift, watts: wattsAt(first + i) }))
}

const relayed = (from: number, to: number) =>
  within(
    samples.map(({ time }) => time),
    (i) => samples[i]?.watts ?? Number.NaN,
    from,
    to,
  )

const recorded = (from: number, to: number, shift: number) => {
  const { times = [], watts = [] } = trace().value?.recording ?? {}
  return within(times, (i) => watts[i] ?? Number.NaN, from, to, shift)
}

function windowMeans({ windows, results, basis, settings }: Report): Step[] {
  const drains = new Map(results.map(({ workload, energy }) => [workload, energy.watts?.mean]))
  return windows.flatMap(({ start, end, watts, workload }) => {
    const known = basis === 'modelled' ? settings.watts : (watts ?? drains.get(workload ?? ''))
    return [start, end, end].map((time, i) => ({
      time,
      watts: i < 2 ? (known ?? Number.NaN) : Number.NaN,
    }))
  })
}

const relayNote = () =>
  `RAPL, with the clocks aligned to within ${alignment.get().errorMs.toFixed(1)} ms.`

function ofReport(report: Report): Timeline {
  const { startedAt: zero, basis, windows } = report
  const isLive = basis === 'measured' && run.get()?.basis === 'measured' && !joined().value

  const ofRound = windows.filter(({ round }) => `${round + 1}` === shownRound.get())
  const [from, to] = [ofRound[0]?.start ?? zero, (ofRound.at(-1) ?? windows.at(-1))?.end ?? zero]
  const frame = { zero, from, to, report }
  const shift = joined().value?.shift
  if (shift !== undefined) {
    return { ...frame, steps: recorded(from, to, shift), note: 'The trace, joined to the run.' }
  }
  if (isLive && (samples[0]?.time ?? to) < (windows[0]?.start ?? 0)) {
    return { ...frame, steps: relayed(from, to), note: relayNote() }
  }
  const note = {
    modelled: 'No meter was read: the dashed line is the assumed power.',
    battery: 'The mean drain of the whole device.',
    measured: 'The mean power of each window.',
  }[basis]
  return { ...frame, steps: windowMeans(report), note, assumed: basis === 'modelled' }
}

/** The run if there is one; a trace that is not joined to it; or else what the meter reads now. */
export function timeline(): Timeline | undefined {
  const report = shown()
  const times = trace().value?.recording?.times
  if (times && !joined().value) {
    const [from = 0, to = 0] = [times[0], times.at(-1)]
    const note = 'The whole trace. It is not joined to a run.'
    return { zero: from, from, to, steps: recorded(from, to, 0), note }
  }
  if (report) return ofReport(report)
  // Following the meter during a job would add the drawing to its power.
  const to = server.get()?.meter && (running.get() ? samples.at(-1) : latestSample.get())?.time
  if (!to) return undefined
  const from = to - liveSpanMs
  return { zero: to, from, to, steps: relayed(from, to), note: `Live. ${relayNote()}` }
}

/** A colour for each workload, spread by the golden angle, and grey for idle windows. */
export function windowColours(report: Report | undefined): Map<string | null, string> {
  const lightness = isDark() ? 0.36 : 0.925
  const colours = new Map<string | null, string>(
    report?.results.map(({ workload }, i) => [
      workload,
      `oklch(${lightness} 0.048 ${185 + 137.5 * i})`,
    ]),
  )
  if (report?.settings.idle) colours.set(null, `oklch(${lightness} 0 0)`)
  return colours
}

function shading({ report, zero, from, to }: Timeline): Plugin {
  const colours = windowColours(report)
  const numbers = new Map(report?.results.map(({ workload }, i) => [workload, String(i + 1)]))
  const [font, ink] = [canvasFont(10), colour('ink')]
  const counted =
    report?.windows.filter(({ dropped, start, end }) => !dropped && start >= from && end <= to) ??
    []
  return {
    id: 'shading',
    beforeDraw({ ctx: context, chartArea: { top, height }, scales }) {
      const xOf = (time: number) => scales.x?.getPixelForValue((time - zero) / 1000) ?? 0
      context.save()
      for (const { workload, start, end } of counted) {
        context.fillStyle = colours.get(workload) ?? 'transparent'
        const [left, width] = [xOf(start), xOf(end) - xOf(start)]
        context.fillRect(left, top, width, height)
        if (workload === null || width < narrowestNumbered) continue
        Object.assign(context, { font, fillStyle: ink, textAlign: 'center' })
        context.fillText(numbers.get(workload) ?? '', left + width / 2, top + height - 6)
      }
      context.restore()
    },
  }
}

export function drawPower(panel: ChartPanel, line: Timeline): void {
  const seconds = (time: number) => (time - line.zero) / 1000
  const style = axisStyle()
  const ticks = (unit: string) => ({
    ...style.ticks,
    includeBounds: false,
    maxTicksLimit: 8,
    callback: (tick: string | number) => `${Number(Number(tick).toPrecision(6))} ${unit}`,
  })
  const configuration: ChartConfiguration<'line'> = {
    type: 'line',
    data: {
      datasets: [
        {
          data: line.steps.map(({ time, watts }) => ({ x: seconds(time), y: watts })),
          stepped: 'after',
          pointRadius: 0,
          borderWidth: 1.5,
          borderColor: colour('ink'),
          borderDash: line.assumed ? [5, 4] : [],
          spanGaps: line.assumed === true,
        },
      ],
    },
    options: {
      parsing: false,
      plugins: { decimation: { enabled: true, algorithm: 'min-max' } },
      scales: {
        x: {
          ...style,
          type: 'linear',
          min: seconds(line.from),
          max: seconds(line.to),
          ticks: ticks('s'),
        },
        y: { ...style, beginAtZero: true, grace: '10%', ticks: ticks('W') },
      },
    },
    plugins: [shading(line)],
  }
  panel.draw(configuration as ChartConfiguration, 280, `Power over time. ${line.note}`)
}
