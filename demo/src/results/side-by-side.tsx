/** Several results at once, with the ratios of `curvewatt compare`. */

import {
  type Comparison,
  compareReports,
  formatNumber,
  type Report,
  type Result,
} from 'curvewatt/measure'
import type { ComponentChildren } from 'preact'
import { type Run, setSideBySide } from '../list/run.js'
import { chartOfRuns, letterOf, RunCharts } from '../pictures/runs.js'
import { type Attempt, attempt } from '../ui/attempt.js'
import { seriesTones } from '../ui/chart-style.js'
import { SelectField } from '../ui/fields.js'
import { formatRange } from '../ui/format.js'
import { Button, Caveats, Hint, Legend } from '../ui/parts.js'
import { settingOf } from '../ui/setting.js'
import { type Column, Id, Scroller, Table } from '../ui/table.js'
import { describeFully } from './describe.js'
import { PictureDownloads } from './downloads.js'
import { energyCell, withMargin } from './results-table.js'
import { resultOf } from './rows.js'

interface Side {
  readonly letter: string
  readonly report: Report
  /** Against the first, which has none. */
  readonly comparison?: Attempt<Comparison>
}

/** A comparison calls its second report B, whichever letter that has here. */
function warningsOf({ letter, comparison }: Side): string[] {
  const { value, problem } = comparison ?? {}
  const warnings = problem ? [problem] : (value?.warnings ?? [])
  return warnings.map((warning) => warning.replace(/^B(?=:)|\bB(?='s | has )/g, letter))
}

function columnsOf(
  sides: readonly Side[],
  what: string,
  quantity: 'seconds' | 'grossJoules',
  cell: (result: Result) => ComponentChildren,
): Column<string>[] {
  return sides.flatMap(({ letter, report, comparison }) => [
    {
      title: `${what} ${letter}`,
      look: 'figure',
      cell: (id: string) => [resultOf(report, id)].map((result) => (result ? cell(result) : '–')),
    },
    {
      title: `${what} ${letter} ÷ A`,
      look: 'figure',
      cell(id: string) {
        const ratio = comparison?.value?.rows.find(({ workload }) => workload === id)?.[quantity]
        return (
          ratio && (
            <>
              <strong>{formatNumber(ratio.mean)}×</strong>{' '}
              <small class="hint">{formatRange(ratio, formatNumber)}</small>
            </>
          )
        )
      },
    },
  ])
}

export function SideBySide({ runs }: { runs: readonly Run[] }) {
  const reports = runs.map((run) => run.figures.value)
  const sides = reports.map((report, index): Side => {
    const compare = () => compareReports(reports[0] as Report, report)
    return { letter: letterOf(index), report, comparison: index > 0 ? attempt(compare) : undefined }
  })
  const baseline = settingOf(runs[0]?.id ?? '', (id) => {
    setSideBySide(runs.toSorted((a, b) => Number(b.id === id) - Number(a.id === id)))
  })
  const ids = [...new Set(reports.flatMap(({ results }) => results.map((r) => r.workload)))]
  const columns: Column<string>[] = [
    { title: 'Workload', look: 'id', cell: (id) => <Id id={id} /> },
    ...columnsOf(sides, 'Time', 'seconds', ({ secondsPerOp }) => withMargin(secondsPerOp, 's')),
    ...columnsOf(sides, 'Energy', 'grossJoules', energyCell),
  ]
  return (
    <section class="card" aria-label="Side by side">
      <div class="card-section bar">
        <div>
          <h2>Side by side</h2>
          <Hint>Ratios of geometric means, with 95% intervals. Above 1× costs more than A.</Hint>
        </div>
        <div class="tools">
          <SelectField
            label="A is"
            look="inline"
            setting={baseline}
            options={runs.map(({ id, name }) => [id, name])}
          />
          <PictureDownloads
            of="these side by side"
            stem="curvewatt-side-by-side"
            chart={() => chartOfRuns(runs)}
            runs={runs}
          />
          <Button look="small" onClick={() => setSideBySide([])}>
            Close
          </Button>
        </div>
      </div>
      <div class="card-section sides">
        <Legend
          items={runs.map((run, index) => ({
            label: `${letterOf(index)} · ${describeFully(run)}`,
            fill: `var(--${seriesTones[index]})`,
          }))}
        />
      </div>
      <Scroller label="Ratios by workload">
        <Table rows={ids} columns={columns} />
      </Scroller>
      {ids.length > 0 && <RunCharts runs={runs} />}
      <Caveats items={[...new Set(sides.flatMap(warningsOf))]} />
    </section>
  )
}
