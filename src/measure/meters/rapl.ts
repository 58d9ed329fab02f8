/** From readings of RAPL's counters to power, for sysfs, the companion's stream and its files. */

import { codedError } from '../../errors.js'
import type { Sample } from './series.js'

export interface Zone {
  /** Its folder, such as `intel-rapl:0:1`. */
  readonly id: string
  /** What it is, such as `package-0`. The number in the id says nothing of that. */
  readonly name: string
  /** The microjoules at which its counter wraps. NaN if unknown. */
  readonly range: number
}

/** More than any one zone draws. A step that implies it is a reset, not a wrap. */
export const absurdWatts = 3000
/** Over a longer silence the counters may have been reset or have stood still. */
const longestOutageMs = 1000
/** Two views of one counter, read one after the other, differ by less. */
const mirrorMicrojoules = 1e6

type Scope = 'package' | 'dram' | 'psys'

function scopeOf({ name }: Zone): Scope | undefined {
  // `core` and `uncore` are inside the package, and so are left out.
  return /^(package|dram|psys)(-|$)/.exec(name)?.[1] as Scope | undefined
}

/** Names the hardware behind a zone: alike for its plain and mmio views, unlike for two sockets. */
export function hardwareOf(zone: Zone, zones: readonly Zone[]): string {
  const parentId = /^(.*:\d+):\d+$/.exec(zone.id)?.[1]
  if (!parentId) return zone.name
  return `${zones.find(({ id }) => id === parentId)?.name ?? parentId}/${zone.name}`
}

interface Counter {
  readonly zone: Zone
  readonly column: number
  readonly scope: Scope
  /** An earlier die of the same package, whose counter this one may only repeat. */
  mirrorOf?: Counter | undefined
  mismatches: number
}

function chooseCounters(zones: readonly Zone[], readable: (column: number) => boolean): Counter[] {
  const rank = ({ zone, column }: Counter) => (readable(column) ? 0 : 2) + +zone.id.includes('mmio')
  const chosen = new Map<string, Counter>()
  for (const [column, zone] of zones.entries()) {
    const scope = scopeOf(zone)
    if (!scope) continue
    const counter = { zone, column, scope, mismatches: 0 }
    const rival = chosen.get(hardwareOf(zone, zones))
    if (!rival || rank(counter) < rank(rival)) chosen.set(hardwareOf(zone, zones), counter)
  }
  const counters = [...chosen.values()]
  const socketOf = ({ zone }: Counter) => /^(package-\d+)-die-/.exec(zone.name)?.[1]
  for (const counter of counters.filter(socketOf)) {
    const firstDie = counters.find((other) => socketOf(other) === socketOf(counter))
    if (firstDie !== counter) counter.mirrorOf = firstDie
  }
  return counters
}

/** Sums the right zones, once each, and undoes their wraps. Readings are µJ, or NaN if unread. */
export class RaplCounters {
  /** `package` or, where there is none, `psys`. */
  readonly scope: Scope
  /** The positions of the zones that are used. The others need not be read. */
  readonly columns: readonly number[]
  readonly #main: readonly Counter[]
  readonly #apart: ReadonlyMap<Scope, readonly Counter[]>
  #previous: { time: number; readings: readonly number[] } | undefined
  #latest: readonly number[]
  #faultSince: number | undefined

  /** `firstReadings` show which zones can be read. */
  constructor(zones: readonly Zone[], firstReadings: readonly number[]) {
    const counters = chooseCounters(zones, (column) => Number.isFinite(firstReadings[column]))
    const of = (scope: Scope) => counters.filter((counter) => counter.scope === scope)
    this.scope = of('package').length > 0 ? 'package' : 'psys'
    this.#main = of(this.scope)
    if (this.#main.length === 0) {
      const names = zones.map(({ name }) => name).join(', ') || 'none'
      const message = `RAPL has no package or psys zone here (zones found: ${names}). Use another meter.`
      throw codedError('rapl-absent', message)
    }
    const others = (['dram', 'psys'] as const).filter((scope) => scope !== this.scope)
    this.#apart = new Map(others.filter((scope) => of(scope).length > 0).map((s) => [s, of(s)]))
    this.columns = counters.map(({ column }) => column)
    this.#latest = firstReadings
  }

  /** A zone of the main scope that the last readings lacked. */
  get unread(): Zone | undefined {
    return this.#main.find(({ column }) => !Number.isFinite(this.#latest[column]))?.zone
  }

  /** A zone of the main scope that has not moved since the last sample. */
  get stalled(): Zone | undefined {
    const before = this.#previous?.readings
    return this.#main.find(({ column }) => this.#latest[column] === before?.[column])?.zone
  }

  /** Makes the next step unknown. */
  breakSeries(): void {
    this.#previous = undefined
  }

  /**
   * The step since the last sample. Readings that failed or have not moved give none: the counters
   * are running totals, so a later step makes up for them. `time` must rise from call to call.
   */
  next(time: number, readings: readonly number[]): Sample | undefined {
    this.#latest = readings
    if (this.unread || this.stalled) {
      this.#faultSince ??= time
      return undefined
    }
    const outage = time - (this.#faultSince ?? time) > longestOutageMs
    const previous = this.#previous
    this.#faultSince = undefined
    this.#previous = { time, readings }
    this.#checkMirrors(readings, !previous)
    if (!previous || outage) return { time, watts: null }

    const seconds = (time - previous.time) / 1000
    const wattsOf = (counters: readonly Counter[]) => {
      let joules = 0
      for (const { zone, column, mirrorOf } of counters) {
        if (mirrorOf) continue
        const rise = (readings[column] as number) - (previous.readings[column] as number)
        const step = (rise < 0 ? rise + zone.range : rise) / 1e6
        // Counters move in ticks, so a very short step may hold more than its share.
        joules += step >= 0 && step < absurdWatts * (seconds + 0.05) ? step : Number.NaN
      }
      return joules / seconds
    }
    const watts = wattsOf(this.#main)
    if (Number.isNaN(watts)) return { time, watts: null }
    const apart: Record<string, number> = {}
    for (const [scope, counters] of this.#apart) {
      const scopeWatts = wattsOf(counters)
      if (!Number.isNaN(scopeWatts)) apart[scope] = scopeWatts
    }
    return { time, watts, ...(this.#apart.size > 0 && { apart }) }
  }

  /** Dies count apart once they differ: at the first reading, or at three in a row after it. */
  #checkMirrors(readings: readonly number[], first: boolean): void {
    for (const counter of this.#main) {
      if (!counter.mirrorOf) continue
      const difference =
        (readings[counter.column] as number) - (readings[counter.mirrorOf.column] as number)
      counter.mismatches = Math.abs(difference) < mirrorMicrojoules ? 0 : counter.mismatches + 1
      if (counter.mismatches >= (first ? 1 : 3)) counter.mirrorOf = undefined
    }
  }
}

export function notAdvancing(zone: Zone): Error {
  return codedError(
    'rapl-not-advancing',
    `The RAPL counter of ${zone.name} (${zone.id}) is readable but not advancing, as in virtual machines that only imitate it. Run on the host itself, or use another meter.`,
  )
}

/** The error for counters that have stopped giving samples, if they are the cause. */
export function explainSilence({ unread, stalled }: RaplCounters): Error | undefined {
  if (!unread) return stalled && notAdvancing(stalled)
  return codedError(
    'meter-lost',
    `The RAPL zone ${unread.name} (${unread.id}) can no longer be read. Check that its driver is still loaded.`,
  )
}

/** The first line that the companion prints. */
export const companionFormat = 'curvewatt-rapl/1'

/** The zone that a column's title describes as `id/name/range`. */
export function zoneOfColumn(title: string): Zone | undefined {
  const [, id, name, range] = /^([^/]+)\/([^/]+)\/(\d*)$/.exec(title) ?? []
  return id && name ? { id, name, range: Number(range) || Number.NaN } : undefined
}
