/** The visitor's curves, which live in the address as a list of records, and the choice of a curve. */

import { computed } from '@preact/signals'
import { type CurveRecord, curves, type LabCurve } from 'curvewatt/lab'
import { say, showError } from '../../notices.js'
import { text } from '../../selection.js'
import { attempt } from '../../ui/attempt.js'
import { named, SelectField } from '../../ui/fields.js'
import { counted } from '../../ui/format.js'
import type { Setting } from '../../ui/setting.js'
import type { Output } from '../worker/answers.js'
import type { CurveChoice } from '../worker/curves.js'

const mostCurves = 200
const mostNameLength = 110

const stored = text('curves', '[]')
/** The curve that the topic of curves shows. */
export const shownCurve = text('shown-curve', 'toy97')

const isNamed = (record: CurveRecord | null) =>
  typeof record?.name === 'string' && record.name.length <= mostNameLength

/** Only the names are read here. A worker validates the rest of a record when it is used. */
const listed = computed((): readonly CurveRecord[] | undefined => {
  const { value: list } = attempt(() => JSON.parse(stored.value))
  return Array.isArray(list) && list.length <= mostCurves && list.every(isNamed) ? list : undefined
})

export const isCurveListBroken = computed(() => listed.value === undefined)
export const ownCurves = computed(() => listed.value ?? [])

/** Nothing for the empty name. The worker says so if no curve has the name. */
export const curveNamed = (name: string): CurveChoice | undefined =>
  ownCurves.value.find((record) => record.name === name) ??
  (name.slice(0, mostNameLength) || undefined)

function store(records: readonly CurveRecord[]): void {
  stored.value = JSON.stringify(records)
}

const without = (gone: readonly CurveRecord[]) =>
  ownCurves.value.filter((old) => gone.every(({ name }) => name !== old.name))

function undoing(gone: readonly CurveRecord[]) {
  function run() {
    store([...without(gone), ...gone].slice(-mostCurves))
    shownCurve.value = (gone[0] as CurveRecord).name
  }
  return { label: 'Undo', run }
}

/** Each replaces any of the same name. Shows the first, and gives its name. */
export function addCurves({ records, refused }: Output<'curvesIn'>, source: string) {
  const kept = without(records)
  if (kept.length + records.length > mostCurves) {
    showError(`${source}: The page holds ${mostCurves} curves at most. Remove some first.`)
    return undefined
  }
  const added = records.map((record) => JSON.stringify(record))
  const replaced = ownCurves.value.filter(
    (old) => !kept.includes(old) && !added.includes(JSON.stringify(old)),
  )
  const { name } = records[0] as CurveRecord
  store([...kept, ...records])
  shownCurve.value = name
  const news = [
    `Added ${records.length > 1 ? counted(records.length, 'curve') : name} from ${source}.`,
    ...replaced.slice(0, 3).map((old) => `It replaces the earlier ${old.name}.`),
    ...refused.slice(0, 3).map((cause) => `Left out ${cause}`),
    ...(refused.length > 3 ? [`${counted(refused.length, 'curve')} were left out in all.`] : []),
  ]
  const action = replaced.length > 0 ? undoing(replaced) : undefined
  say({ text: news.join(' '), passing: news.length === 1, action })
  return name
}

export function removeCurve(record: CurveRecord): void {
  store(without([record]))
  shownCurve.value = 'toy97'
  say({ text: `Removed ${record.name}.`, action: undoing([record]) })
}

interface CurveSelectProps {
  readonly label: string
  readonly setting: Setting<string>
  /** What to call the choice of no curve, if that is allowed. */
  readonly none?: string
  /** The built-in curves on offer. Default: all. */
  readonly among?: readonly LabCurve[]
}

/** A name from a link is listed even if no curve has it, so that the control shows what is asked. */
export function CurveSelect({ label, setting, none, among = curves }: CurveSelectProps) {
  const all = [...ownCurves.value, ...among].map(({ name }) => name)
  const names = new Set([...all, setting.value.slice(0, mostNameLength)].filter(Boolean))
  const options = [...(none ? [['', none] as const] : []), ...named([...names])]
  return <SelectField label={label} setting={setting} options={options} />
}
