import { NumberReader } from './numbers.js'
import { lineError, type Reader } from './source.js'
import { ctimeIn, pauseWarning, Steps } from './steps.js'

/** The lines that give a processor's power, and their scopes, in order of preference. */
const powerLines = [
  { start: /^\W*package power:/i, scope: 'package (Package Power)' },
  {
    start: /^\W*combined power \(cpu \+ gpu \+ ane\):/i,
    scope: 'CPU + GPU + ANE (Combined Power)',
  },
  {
    start: /^\W*intel energy model derived package power[^:]*:/i,
    scope: 'package (Intel energy model)',
  },
]
const sampleStart = /\*\*\* sampled system activity/i

interface Sampled {
  readonly line: number
  /** When the sample ended, rounded down to a second. NaN if the date cannot be read. */
  readonly date: number
  readonly ms: number
  /** By position in `powerLines`. */
  readonly watts: number[]
}

function dateOf(text: string): number {
  const [, sign, hours, minutes] = /\d{4} ([+-])(\d\d)(\d\d)\)/.exec(text) ?? []
  return ctimeIn(text) - (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000
}

/**
 * Each date puts its sample's end within one second, and the elapsed times chain the samples, so
 * together they fix the start far more closely than that.
 */
function startOf(samples: readonly Sampled[]): { start: number; errorMs: number } {
  let [earliest, latest, elapsed] = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY, 0]
  for (const { date, ms } of samples) {
    elapsed += ms
    earliest = Math.max(earliest, date - elapsed)
    latest = Math.min(latest, date + 1000 - elapsed)
  }
  return { start: (earliest + latest) / 2, errorMs: Math.abs(latest - earliest) / 2 + 10 }
}

/** Apple's powermetrics, as text. Each sample states its own length. */
export const powermetrics: Reader = {
  format: 'powermetrics',
  mark: sampleStart,
  read(source, marked) {
    const numbers = new NumberReader([], ';')
    const recordings: Sampled[][] = []
    let sample: Sampled | undefined
    for (const { text, number: line, ended } of source.lines()) {
      if (sampleStart.test(text)) {
        const elapsed = /\(([\d.,]+) ?ms elapsed\)/i.exec(text)?.[1]
        if (!elapsed && ended) throw lineError(line, 'this sample does not give its elapsed time.')
        const ms = elapsed ? numbers.read(elapsed, line, 'elapsed') : 0
        const date = dateOf(text)
        if (!sample || Math.abs(date - sample.date - ms) > 3000) recordings.push([])
        sample = { line, date, ms, watts: [] }
        recordings.at(-1)?.push(sample)
      } else if (sample && /power/i.test(text)) {
        const kind = powerLines.findIndex(({ start }) => start.test(text))
        const [, figure, milli] = (kind >= 0 && /: *([\d.,]+) *(m?)W/i.exec(text)) || []
        if (figure) sample.watts[kind] ??= numbers.read(figure, line, 'power') / (milli ? 1000 : 1)
      }
    }

    const kind = powerLines.findIndex((_, i) =>
      recordings.some((r) => r.some(({ watts }) => i in watts)),
    )
    const scope = powerLines[kind]?.scope
    if (!scope) {
      throw lineError(
        marked.number,
        'no sample gives processor power. Record with --samplers cpu_power.',
      )
    }
    if (sample && !(kind in sample.watts)) {
      source.warnCutOff(sample.line)
      recordings.at(-1)?.pop()
    }

    const steps = new Steps(source)
    const dated = recordings.every((samples) => samples.every(({ date }) => !Number.isNaN(date)))
    let clockErrorMs = 0
    for (const [i, samples] of recordings.entries()) {
      if (!samples[0]) continue
      const { start, errorMs } = dated ? startOf(samples) : { start: i * 1e9, errorMs: 0 }
      clockErrorMs = Math.max(clockErrorMs, errorMs)
      if (i > 0) source.warn(pauseWarning, samples[0].line)
      steps.skipTo(start, samples[0].line)
      for (const { line, ms, watts } of samples) {
        steps.add(steps.series.lastTime + ms, ((watts[kind] ?? Number.NaN) * ms) / 1000, line)
      }
    }
    source.warn('Apple calls these watts estimates: do not compare them between machines.')
    return { ...steps.series, scope, clock: dated ? 'utc' : 'elapsed', clockErrorMs }
  },
}
