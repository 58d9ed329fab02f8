/** One result: its headlines, charts and table. It depends on the result alone, live or saved. */

import { describeSource } from '../energy/source.js'
import type { Run } from '../list/run.js'
import { runsOfPaper } from '../list/shown.js'
import { RunButton, startAgain } from '../run/start.js'
import { Caveats, Headlines } from '../ui/parts.js'
import { BarFigure } from './bar-chart.js'
import { barOf, computing, present, time, withSending } from './bars.js'
import { caveatsOf } from './describe.js'
import { Downloads, type Draw } from './downloads.js'
import { headlines } from './headlines.js'
import { HeatSection, heatMapOf } from './heat-map.js'
import { RadioSection } from './radio.js'
import { ResultsTable } from './results-table.js'
import { layOut, mostBars, toneKey } from './rows.js'
import { Chooser, RunDescription } from './run-heading.js'

function Figures({ run }: { run: Run }) {
  const report = run.figures.value
  const { unit, rows: allRows } = layOut([report])
  const rows = allRows.slice(0, mostBars)
  const barsOf = (measure: typeof time) => present(rows.map((row) => barOf(report, row, measure)))
  const sends = unit === 'whole exchange'
  const heatMap = heatMapOf(report)
  const legend = toneKey(rows)
  const computingKey = legend.length > 0 ? legend : [{ label: '', fill: `var(--${rows[0]?.tone})` }]
  const stackKey = [
    ...computingKey.map(({ label, fill }) => ({
      fill,
      label: `Computing${label && `: ${label}`}`,
    })),
    { label: 'Sending', fill: 'var(--sending)' },
  ]
  return (
    <>
      <Headlines items={headlines(report)} />
      {heatMap && <HeatSection map={heatMap} run={run} />}
      <div class="card-section pair">
        <BarFigure
          title={`Time per ${unit}`}
          detail="Less is better"
          bars={barsOf(time)}
          unit="s"
          legend={legend}
        />
        <BarFigure
          title={`Energy per ${unit}`}
          detail={describeSource(report) + (sends ? ' · computing and sending' : '')}
          bars={barsOf(sends ? withSending : computing)}
          unit="J"
          legend={sends ? stackKey : []}
        />
      </div>
      {sends && <RadioSection run={run} rows={rows} />}
      <ResultsTable report={report} label="Results by workload" />
    </>
  )
}

export function ResultCard({ run }: { run: Run }) {
  const { length } = run.figures.value.results
  const draw: Draw = (pictures) => pictures.ofRun(run)
  const cut = length > mostBars ? [`The charts show the first ${mostBars} workloads.`] : []
  return (
    <section class="card results" aria-label="Results">
      <div class="card-section bar">
        <div>
          <h2>{run.name}</h2>
          <RunDescription run={run} />
        </div>
        <div class="tools">
          <Chooser shown={run} among={runsOfPaper(undefined)} />
          <Downloads run={run} draw={length > 0 ? draw : undefined} />
        </div>
      </div>
      {run.content.value.file && length > 0 && (
        <div class="card-section bar saved">
          <p>
            This is a saved result. Measure the same workloads here to set the two side by side.
          </p>
          <RunButton look="small" onClick={() => startAgain(run)}>
            Run these workloads here
          </RunButton>
        </div>
      )}
      {length > 0 ? (
        <Figures run={run} />
      ) : (
        <p class="card-section">No window counted, so there is nothing to draw.</p>
      )}
      <Caveats items={[...caveatsOf(run), ...cut]} />
    </section>
  )
}
