/** One result: its headlines, charts and table. It depends on the result alone, live or saved. */

import type { Run } from '../list/run.js'
import { runsOfPaper } from '../list/shown.js'
import { chartOfRuns, RunCharts } from '../pictures/runs.js'
import { RunButton, startAgain } from '../run/start.js'
import { Caveats, Headlines } from '../ui/parts.js'
import { Assumed } from './assumed.js'
import { caveatsOf } from './describe.js'
import { Downloads } from './downloads.js'
import { headlines } from './headlines.js'
import { HeatSection, heatMapOf } from './heat-map.js'
import { RadioSection } from './radio.js'
import { ResultsTable } from './results-table.js'
import { Chooser, RunDescription } from './run-heading.js'

function Figures({ run }: { run: Run }) {
  const report = run.figures.value
  const heatMap = heatMapOf(report)
  return (
    <>
      <Headlines items={headlines(report)} />
      {heatMap && <HeatSection map={heatMap} run={run} />}
      <RunCharts runs={[run]} />
      <Assumed run={run} />
      {run.sends && <RadioSection run={run} />}
      <ResultsTable run={run} label="Results by workload" />
    </>
  )
}

export function ResultCard({ run }: { run: Run }) {
  const { length } = run.figures.value.results
  return (
    <section class="card results" aria-label="Results">
      <div class="card-section bar">
        <div>
          <h2>{run.name}</h2>
          <RunDescription run={run} />
        </div>
        <div class="tools">
          <Chooser shown={run} among={runsOfPaper(undefined)} />
          <Downloads run={run} chart={length > 0 ? () => chartOfRuns([run]) : undefined} />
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
      <Caveats items={caveatsOf(run)} />
    </section>
  )
}
