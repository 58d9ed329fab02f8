/** The charts of one run or several. The screen and the pictures draw from one description. */

import { type BarPanel, type Chart, type LinePanel, reportChart } from 'curvewatt/measure'
import { describeSource } from '../energy/source.js'
import type { Run } from '../list/run.js'
import { caveatsOf } from '../results/describe.js'
import { layOut, tones } from '../results/rows.js'
import { PanelFigure } from '../ui/chart.js'

/** More would make a canvas taller than a phone can hold. */
const mostBars = 50

export const letterOf = (index: number) => String.fromCharCode(65 + index)

/** Several runs go by their letters, as in the table of ratios. */
const namedReports = (runs: readonly Run[]) =>
  runs.map((run, index) => ({ name: letterOf(index), report: run.figures.value }))

export function chartOfRuns(runs: readonly Run[]): Chart {
  const reports = namedReports(runs)
  const { unit, rows } = layOut(reports.map(({ report }) => report))
  const looks = new Map(
    rows.map(({ id, label, tone }) => [id, { label, tone: Object.keys(tones).indexOf(tone) }]),
  )
  const chart = reportChart(reports, { per: unit, look: (id) => looks.get(id) ?? { label: id } })
  const names = runs.map(({ name }, i) => (runs.length > 1 ? `${letterOf(i)} is ${name}` : name))
  const isTold = (caveat: string) => chart.notes.some((note) => note.endsWith(caveat))
  const caveats = new Set(runs.flatMap(caveatsOf).filter((caveat) => !isTold(caveat)))
  return { ...chart, notes: [...names, ...chart.notes, ...caveats] }
}

/** The run's name, machine, method and warnings, for any other picture of it. */
export const notesOf = (run: Run) => chartOfRuns([run]).notes

/** Each run keeps an equal share of the bars, so that none is left out whole. */
function shortened(panel: BarPanel, runs: number): BarPanel {
  const counts = new Map<number | undefined, number>()
  const bars = panel.bars.filter(({ tone }) => {
    const run = runs > 1 ? tone : 0
    counts.set(run, (counts.get(run) ?? 0) + 1)
    return Number(counts.get(run)) <= mostBars / runs
  })
  return panel.bars.length > mostBars ? { ...panel, bars } : panel
}

/** Time, and the whole energy. */
export function RunCharts({ runs }: { runs: readonly Run[] }) {
  const sources = new Set(runs.map((run) => describeSource(run.figures.value)))
  const panels = chartOfRuns(runs).panels.filter((panel) => panel.kind === 'bars')
  return (
    <div class="card-section pair">
      {panels.map((whole) => {
        const panel = shortened(whole, runs.length)
        const cut = `${panel.bars.length} of ${whole.bars.length} bars: the SVG has all`
        const details = [
          ...(panel.name === 'time' ? ['Less is better'] : sources),
          ...(panel.bars.length < whole.bars.length ? [cut] : []),
        ]
        return <PanelFigure panel={panel} detail={details.join(' · ')} />
      })}
    </div>
  )
}

/** Nothing unless the run has the joules of two whole exchanges. */
export function RadioChart({ run }: { run: Run }) {
  const panel = chartOfRuns([run]).panels.find((each): each is LinePanel => each.name === 'radio')
  return panel ? <PanelFigure panel={panel} /> : null
}
