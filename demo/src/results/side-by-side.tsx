/** Several results at once, with the ratios of `curvewatt compare`. */

import { type Comparison, compareReports, formatNumber, type Report } from 'curvewatt/measure'
import type { ComponentChildren, Ref } from 'preact'
import type { Lineup } from '../list/beside.js'
import type { Run } from '../list/run.js'
import { chartOfRuns, letterOf, RunCharts } from '../pictures/runs.js'
import { type Attempt, attempt } from '../ui/attempt.js'
import { seriesTones } from '../ui/chart-style.js'
import { SelectField } from '../ui/fields.js'
import { formatRange } from '../ui/format.js'
import { Button, Caveats, Hint, Legend } from '../ui/parts.js'
import { settingOf } from '../ui/setting.js'
import { type Column, Id, Scroller, Table } from '../ui/table.js'
import { caveatsOf, describeFully } from './describe.js'
import { PictureDownloads } from './downloads.js'
import { totalCell, withMargin } from './results-table.js'
import { layOut, resultOf } from './rows.js'

interface Side {
  readonly letter: string
  readonly run: Run
  /** Against the first, which has none. */
  readonly comparison?: Attempt<Comparison>
}

function sidesOf(runs: readonly Run[]): Side[] {
  const first = runs[0]?.report.value as Report
  return runs.map((run, index) => {
    const letter = letterOf(index)
    const compare = () => compareReports(first, run.report.value, { names: [letterOf(0), letter] })
    return { letter, run, comparison: index > 0 ? attempt(compare) : undefined }
  })
}

function warningsOf({ letter, run, comparison }: Side): string[] {
  const { value, problem } = comparison ?? {}
  const own = caveatsOf(run).map((caveat) => `${letter}: ${caveat}`)
  return [...(problem ? [problem] : (value?.warnings ?? [])), ...own]
}

/** `2.00×`, with its interval where there is one. */
function ratioCell({ comparison }: Side, id: string, quantity: 'seconds' | 'joules') {
  const ratio = comparison?.value?.rows.find(({ workload }) => workload === id)?.[quantity]
  const range = ratio && formatRange(ratio, formatNumber)
  return (
    ratio && (
      <>
        <strong>{formatNumber(ratio.mean)}×</strong>
        {range && <small class="hint"> {range}</small>}
      </>
    )
  )
}

function columnsOf(sides: readonly Side[]): Column<string>[] {
  const figure = (title: string, cell: (id: string) => ComponentChildren) => ({
    title,
    look: 'figure',
    cell,
  })
  const resultIn = (side: Side | undefined, id: string) =>
    side && resultOf(side.run.figures.value, id)
  const hasJoules = (side: Side | undefined, id: string) =>
    resultIn(side, id)?.energy.grossJoulesPerOp
  return [
    { title: 'Workload', look: 'id', cell: (id) => <Id id={id} /> },
    ...sides.flatMap((side) => [
      figure(
        `Time ${side.letter}`,
        (id) => withMargin(resultIn(side, id)?.secondsPerOp, 's') ?? '–',
      ),
      figure(`Time ${side.letter} ÷ A`, (id) => ratioCell(side, id, 'seconds')),
    ]),
    ...sides.flatMap((side) => [
      figure(`Energy ${side.letter}`, (id) => (resultIn(side, id) ? totalCell(side.run, id) : '–')),
      figure(
        `Energy ${side.letter} ÷ A`,
        (id) => hasJoules(sides[0], id) && hasJoules(side, id) && ratioCell(side, id, 'joules'),
      ),
    ]),
  ]
}

interface SideBySideProps {
  readonly lineup: Lineup
  /** Moves the focus to what stays when the card has gone. */
  readonly onClose: () => void
  readonly card?: Ref<HTMLElement>
}

export function SideBySide({ lineup: { runs, arrange }, onClose, card }: SideBySideProps) {
  const sides = sidesOf(runs)
  const ids = layOut(runs.map((run) => run.figures.value)).rows.map(({ id }) => id)
  const baseline = settingOf(runs[0]?.id ?? '', (id) => {
    arrange(runs.toSorted((a, b) => Number(b.id === id) - Number(a.id === id)))
  })
  function close(): void {
    onClose()
    arrange([])
  }
  return (
    <section class="card" aria-label="Side by side" ref={card}>
      <div class="card-section bar">
        <div>
          <h2>Side by side</h2>
          <Hint>
            Ratios of geometric means: above 1× costs more than A. Energy includes any sending. A
            ratio has a 95% interval only if both runs used several processes, as the command’s can.
          </Hint>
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
          <Button look="small" onClick={close} once>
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
        <Table rows={ids} columns={columnsOf(sides)} />
      </Scroller>
      {ids.length > 0 && <RunCharts runs={runs} />}
      <Caveats items={[...new Set(sides.flatMap(warningsOf))]} />
    </section>
  )
}
