/** Coordinates against algorithms, coloured by cost. */

import { algorithms, coordinateSystems } from 'curvewatt/lab'
import {
  type Chart,
  costOf,
  type Estimate,
  formatMargin,
  formatSi,
  type GridPanel,
  isResolved,
  type Report,
  ratio,
} from 'curvewatt/measure'
import { describeWorkload } from 'curvewatt/workloads'
import type { Run } from '../list/run.js'
import { fileStem } from '../list/saved-file.js'
import { notesOf } from '../pictures/runs.js'
import { choice } from '../selection.js'
import { RadioGroup } from '../ui/fields.js'
import { counted } from '../ui/format.js'
import { Hint, Legend } from '../ui/parts.js'
import { Scroller } from '../ui/table.js'
import { PictureDownloads } from './downloads.js'

/** `detail` holds the margin, and a word for the best and the worst cell. */
type Cell = NonNullable<GridPanel['rows'][number]['cells'][number]>

/** A combination that does not exist, or was not run, has no cell. */
export interface HeatMap extends GridPanel {
  /** The curve and the inversion. */
  readonly subject: string
  /** What each row's and column's name stands for. */
  readonly glossary: readonly { readonly name: string; readonly description: string }[]
}

const quantity = choice('heat', ['time', 'energy'])

/** From pale yellow to deep red, in equal ratios of cost. The last two take white ink. */
const shades = ['#fff8d6', '#ffe9a3', '#fed276', '#fdb055', '#f98a45', '#c22a20', '#7a0c24']

/** Undefined unless the report holds variants of one curve and inversion, and nothing else. */
export function heatMapOf(report: Report): HeatMap | undefined {
  const energy = report.basis === 'modelled' ? 'Modelled energy' : 'Energy'
  const [what, unit] = quantity.value === 'time' ? ['Time', 's'] : [energy, 'J']
  const measured = report.results.flatMap(({ workload, secondsPerOp }) => {
    const { scheme: curve, variant } = describeWorkload(workload)
    if (!variant) return []
    const value = unit === 's' ? secondsPerOp : costOf(report, workload).total
    return [{ ...variant, workload, curve, value }]
  })
  // With one algorithm, as in a race, the columns are free for the lanes.
  const isByLanes =
    measured.some(({ lanes }) => lanes > 1) &&
    measured.every(({ algorithm }) => algorithm === measured[0]?.algorithm)
  const variants = measured.map((variant) => ({
    ...variant,
    row: variant.coordinates + (variant.lanes > 1 && !isByLanes ? ', 2 lanes' : ''),
    column: variant.algorithm + (isByLanes ? `, ${counted(variant.lanes, 'lane')}` : ''),
  }))
  const distinct = (part: (variant: (typeof variants)[number]) => string) => [
    ...new Set(variants.map(part)),
  ]
  const [subject, ...others] = distinct(({ curve, inversion }) => `${curve}, with ${inversion}`)
  const systems = distinct(({ row }) => row)
  if (variants.length < report.results.length || others.length > 0 || systems.length < 2) return

  const means = variants.flatMap(({ value }) => value?.mean ?? [])
  const [least, most] = [Math.min(...means), Math.max(...means)]
  const starts = shades.map((_, index) => least * (most / least) ** (index / shades.length))
  const exceeds = (top: string, bottom: string) =>
    top === bottom || isResolved(ratio(report, top, bottom, unit === 's' ? 'seconds' : 'joules'), 1)
  /** A word only where the intervals set the cell apart from every other. */
  function rankOf(id: string, mean: number): string {
    if (mean === least && variants.every(({ workload }) => exceeds(workload, id))) return 'best'
    return mean === most && variants.every(({ workload }) => exceeds(id, workload)) ? 'worst' : ''
  }
  // A model's margin is the time's, and says nothing of how good the model is.
  const hasMargins = unit === 's' || report.basis !== 'modelled'
  function cellOf(id: string, value: Estimate): Cell {
    const shade = starts.findLastIndex((start) => start <= value.mean)
    return {
      figure: formatSi(value.mean, unit),
      detail: [rankOf(id, value.mean), hasMargins && formatMargin(value)].filter(Boolean).join(' '),
      fill: shades[shade] as string,
      ink: shade < shades.length - 2 ? '#1b1408' : '#ffffff',
    }
  }
  const used = algorithms.filter(({ name }) => variants.some(({ algorithm }) => algorithm === name))
  const columns = isByLanes ? distinct(({ column }) => column).sort() : used.map(({ name }) => name)
  const rows = systems.map((name) => ({
    label: name,
    cells: columns.map((column) => {
      const found = variants.find((v) => v.row === name && v.column === column)
      return found?.value ? cellOf(found.workload, found.value) : null
    }),
  }))
  const key = shades.map((fill, i) => ({ fill, label: `from ${formatSi(starts[i] ?? 0, unit)}` }))
  return {
    kind: 'grid',
    name: quantity.value,
    title: `${what} of a scalar multiplication on ${subject}`,
    subject: subject ?? '',
    columns,
    rows,
    key: means.length > 1 ? key : [],
    glossary: [...coordinateSystems.filter(({ name }) => systems.includes(name)), ...used],
  }
}

function heatChart(map: HeatMap, run: Run): Chart {
  const names = map.glossary.map(({ name, description }) => `${name}: ${description}`)
  return { title: '', panels: [map], notes: [`${names.join('. ')}.`, ...notesOf(run)] }
}

const HeatCell = ({ cell }: { cell: Cell | null }) =>
  cell ? (
    <td
      class={/best|worst/.test(cell.detail) ? 'extreme' : ''}
      style={{ background: cell.fill, color: cell.ink }}
    >
      <strong>{cell.figure}</strong>
      <small>{cell.detail}</small>
    </td>
  ) : (
    <td class="absent">none</td>
  )

export const HeatSection = ({ map, run }: { map: HeatMap; run: Run }) => (
  <div class="card-section stack">
    <div class="bar">
      <h3>{map.title}</h3>
      <div class="tools">
        <RadioGroup
          label="Colour by"
          look="segments"
          setting={quantity}
          options={[
            ['time', 'Time'],
            ['energy', 'Energy'],
          ]}
        />
        <PictureDownloads
          stem={`${fileStem(run)}-${map.subject.replace(/[^\w-]+/g, '-')}-${map.name}`}
          of="the heat map"
          chart={() => heatChart(map, run)}
        />
      </div>
    </div>
    <Scroller label="Heat map">
      <table class="heat">
        <thead>
          <tr>
            {['Coordinates', ...map.columns].map((name) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {map.rows.map(({ label, cells }) => (
            <tr>
              <th scope="row">{label}</th>
              {cells.map((cell) => (
                <HeatCell cell={cell} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
    <Legend items={map.key} />
    <dl class="glossary hint">
      {map.glossary.map(({ name, description }) => (
        <div>
          <dt>{name}</dt>
          <dd>{description}</dd>
        </div>
      ))}
    </dl>
    <Hint>
      This is the lab’s textbook code, for study: the exchange API is faster, and constant-time.
    </Hint>
  </div>
)
