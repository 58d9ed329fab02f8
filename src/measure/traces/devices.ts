/** Finds whether the rows of a table belong to several devices, and parts or adds them. */

import { lowMedian } from '../readings/neighbours.js'
import { sum } from '../statistics.js'
import { DamagedRow, listed, shown, unlessDamaged } from './source.js'
import { type Column, normalised, type Row, type Table } from './table.js'
import type { TimeColumn } from './time-column.js'

/** Titles of columns that number separate pieces of hardware, whose power can be added. */
const hardwareTitle = /^#?(index|uuid|pci\.busid|deviceid|(gpu|socket)(id|index|uuid)?)$/
const deviceTitle =
  /^(id|name|.*(device|sensor|entity|plug|meter|channel|host|node|serial|domain|zone|rail|gerät).?(id|name)?)$/
/** What one device is doing may take turns too. */
const stateTitle = /state|status|phase|mode|relay|switch|event|yes\/no/
const mostDevices = 64
/** Rows that take turns show it within so many. */
const trialRows = 1000
/** A tool that asks one device after another takes less than this for each. */
const turnMs = 100

interface Devices {
  /** Absent where only their place in each round tells them apart. */
  readonly column?: Column
  readonly names: readonly string[]
  readonly inTurn: boolean
}

/** What one column's cells say of the devices, as the rows go by. */
class Labels {
  readonly column: Column
  /** Whether its title says that it names devices. */
  readonly isTitled: boolean
  /** For each label: its rows, and the label that last came after it. */
  readonly seen = new Map<string, { rows: number; next?: string }>()
  #latest = ''
  #rows = 0
  #turns = 0
  #overlaps = false

  constructor(column: Column, isTitled: boolean) {
    this.column = column
    this.isTitled = isTitled
  }

  add({ cells }: Row, timeFalls: boolean): void {
    const label = cells[this.column.index]?.trim() ?? ''
    const [before, known] = [this.seen.get(this.#latest), this.seen.get(label)]
    if (known) known.rows++
    else this.seen.set(label, { rows: 1 })
    this.#rows++
    if (before && label !== this.#latest) {
      if (before.next === label) this.#turns++
      before.next = label
      this.#overlaps ||= known !== undefined || timeFalls
    }
    this.#latest = label
  }

  get devices(): Devices | undefined {
    // A label that stands once is more likely damage.
    const names = [...this.seen].flatMap(([name, { rows }]) => (rows > 1 ? [name] : []))
    const inTurn = this.#turns > 0.8 * (this.#rows - this.seen.size - 1)
    const areDevices = names.length > 1 && (inTurn || (this.isTitled && this.#overlaps))
    return areDevices ? { column: this.column, names, inTurn } : undefined
  }
}

function labelledDevices(table: Table, read: readonly Column[], times: TimeColumn) {
  let candidates = table.columns.flatMap((column) => {
    const title = normalised(column.name)
    const isTitled = hardwareTitle.test(title) || deviceTitle.test(title)
    const isText = /^\s*\p{L}/u.test(table.sample[0]?.cells[column.index] ?? '')
    const mayLabel = isTitled || (isText && !stateTitle.test(title))
    return mayLabel && !read.includes(column) ? [new Labels(column, isTitled)] : []
  })
  let [rows, before] = [0, Number.NaN]
  table.survey((row) => {
    table.checkWhole(row, [])
    const time = times.timeOf(row)
    for (const labels of candidates) labels.add(row, time < before)
    before = time
    if (++rows % trialRows !== 0) return candidates.length === 0
    if (candidates.some(({ devices }) => devices?.inTurn)) return true
    // Only a file that lists one device after another can still surprise.
    candidates = candidates.filter(({ isTitled, seen }) => isTitled && seen.size <= mostDevices)
  })
  return candidates
    .flatMap(({ devices }) => (devices && devices.names.length <= mostDevices ? [devices] : []))
    .sort((a, b) => b.names.length - a.names.length || +isHardware(b) - +isHardware(a))[0]
}

const isHardware = ({ column, inTurn }: Devices) =>
  inTurn && hardwareTitle.test(normalised(column?.name ?? ''))

/**
 * Finds rows that come in rounds of one size, as when nvidia-smi is not asked for `index`. A gap of
 * over `breakMs` starts a round.
 */
function roundsIn(rows: readonly { time: number; value: number }[], unitMs: number) {
  const apart = (key: 'time' | 'value', count: number) =>
    rows.slice(count).map((row, i) => Math.abs(row[key] - (rows[i] as typeof row)[key]))
  const change = (count: number) => sum(apart('value', count).filter(Number.isFinite))
  const gaps = apart('time', 1)
  for (let count = 2; count <= 16 && lowMedian(gaps) < turnMs; count++) {
    const breakMs = Math.min(turnMs, 0.65 * lowMedian(apart('time', count)))
    const starts = [-1, ...gaps.keys()].filter((i) => i < 0 || (gaps[i] as number) > breakMs)
    const whole = starts.filter((start, i) => (starts[i + 1] ?? gaps.length) - start === count)
    if (whole.length < Math.max(3, 0.7 * starts.length)) continue
    // One device's rows share a time too if it is rounded. Then only their values can tell.
    return { count, breakMs, areDevices: unitMs === 1 || change(1) > 1.5 * change(count) }
  }
  return { count: 1, breakMs: 0, areDevices: false }
}

/** One value for each device that is read. */
export type OnRound = (row: Row, time: number, values: number[]) => void

export interface DeviceChoice {
  /** Of the devices that are read. Empty for a table of one. */
  readonly names: readonly string[]
  /** In words, such as `, added over index 0, 1`. */
  readonly meaning: string
  /** Returns what takes the table's rows from the first, and hands on each whole round. */
  rounds(onRound: OnRound): (row: Row) => void
}

/** Adds separate hardware, and otherwise reads only what the option `device` says. */
export function chooseDevices(
  table: Table,
  read: readonly Column[],
  times: TimeColumn,
  valueIn: (row: Row) => number,
): DeviceChoice {
  const { source, header } = table
  const asked = source.options.device?.toString()
  const labelled = labelledDevices(table, read, times)
  table.useOnly(labelled?.column ? [...read, labelled.column] : read)
  const first = table
    .firstRows(trialRows)
    .flatMap((row) => unlessDamaged(() => ({ value: valueIn(row), time: times.timeOf(row) })) ?? [])
  const { count, breakMs, areDevices } = roundsIn(first, times.unitMs)
  const places = Array.from({ length: count }, (_, i) => String(i + 1))
  const devices: Devices =
    labelled && labelled.names.length >= count ? labelled : { names: places, inTurn: true }
  const { column, names, inTurn } = devices
  const choices = [...names, ...(inTurn ? ['all'] : []), 'single']
  const question = { option: 'device', choices } as const
  const isDoubtful = !asked && !column && !areDevices && count > 1
  if (isDoubtful) {
    const problem = `every ${count} rows share a time, and were averaged as a single device's.`
    source.doubt(header.number, problem, question)
  } else if (names.length === 1 && asked && asked !== 'single') {
    source.warnUnused('device', 'The rows are all of one device')
  }
  if (isDoubtful || names.length === 1 || asked === 'single') {
    const rounds = (onRound: OnRound) => (row: Row) => {
      const values = [valueIn(row)]
      onRound(row, times.timeOf(row), values)
    }
    return { names: [], meaning: '', rounds }
  }

  // An `index` whose rows do not come together may only count samples.
  const choice = asked ?? (isHardware(devices) && names.length === count ? 'all' : '')
  if (!choices.includes(choice)) {
    const sign = column
      ? `${shown(column.name)} names`
      : `rows that come ${count} at a time suggest`
    const problem = `${sign} several devices. One can be read${inTurn ? ', or all added' : ''}, unless the rows are a single device's.`
    throw source.refusal(header.number, problem, question)
  }
  const chosen = names.includes(choice) ? [choice] : names
  const firstChosen = names.indexOf(chosen[0] as string)
  const label = `${column?.name ?? 'device'} ${listed(chosen)}`

  function rounds(onRound: OnRound): (row: Row) => void {
    let round: { row: Row; time: number; values: number[] } | undefined
    let [before, place, afterHeader] = [Number.NaN, 0, false]
    const skipTo = (values: number[], at: number) => {
      while (values.length < at) values.push(Number.NaN)
      return values
    }
    const close = () => {
      if (round) onRound(round.row, round.time, skipTo(round.values, chosen.length))
      round = undefined
    }
    return (row) => {
      const value = valueIn(row)
      const time = times.timeOf(row)
      place = time - before <= breakMs ? place + 1 : 0
      before = time
      const device = column ? names.indexOf(row.cells[column.index]?.trim() ?? '') : place
      if (device < 0 || device >= names.length)
        throw new DamagedRow(row.line, 'this row is of no known device.')
      afterHeader ||= row.afterHeader
      const at = device - firstChosen
      if (at < 0 || at >= chosen.length) return
      // Devices keep their order, so an earlier one starts the next round.
      if (round && at < round.values.length) close()
      round ??= { row: afterHeader ? { ...row, afterHeader } : row, time, values: [] }
      afterHeader = false
      if (skipTo(round.values, at).push(value) === chosen.length) close()
    }
  }
  return { names: chosen, meaning: `, ${chosen[1] ? 'added over' : 'of'} ${label}`, rounds }
}
