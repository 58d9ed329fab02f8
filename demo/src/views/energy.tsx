import { formatSi } from 'curvewatt/measure'
import { defaultWatts, watts } from '../assumptions.js'
import { PowerChart, powerChart } from '../energy/power-chart.js'
import { alignment, latestSample, samples } from '../energy/relay.js'
import { server } from '../energy/server.js'
import { liveTimeline, timelineOfRun, timelineOfTrace } from '../energy/timeline.js'
import { describeTotals } from '../energy/trace-totals.js'
import { type Entry, entries } from '../list/entry.js'
import { noTrace, type Run, runs } from '../list/run.js'
import { latestRun, looseTrace, useReveal } from '../list/shown.js'
import type { TraceFile } from '../list/trace-file.js'
import { notesOf } from '../pictures/runs.js'
import { Assumed } from '../results/assumed.js'
import { caveatsOf } from '../results/describe.js'
import { Downloads, PictureDownloads } from '../results/downloads.js'
import { ResultsTable } from '../results/results-table.js'
import { Chooser, RunDescription } from '../results/run-heading.js'
import { running } from '../run/job.js'
import { RunButton, startComparison } from '../run/start.js'
import { text } from '../selection.js'
import { NumberField, SelectField } from '../ui/fields.js'
import { Button, Caveats, Hint, Intro } from '../ui/parts.js'
import { settingOf } from '../ui/setting.js'
import { DrainTest } from './drain-test.js'
import { MethodOptions } from './method.js'
import { SourceCard } from './source-card.js'
import { TraceCard } from './trace-card.js'

const title = 'Power over time'
/** Counted from 1. Empty shows the whole run. */
const shownRound = text('round')

/** Following the meter during a job would add the drawing to its power, so then it stands still. */
const followedSample = () => (running.value ? samples.at(-1) : latestSample.value)

function LiveReading() {
  const power = !running.value && latestSample.value?.watts
  return <Hint>{power ? `Reading ${formatSi(power, 'W')} now.` : undefined}</Hint>
}

function RelayCard() {
  const { meter, whyNoMeter } = server.value ?? {}
  const why = server.value
    ? (whyNoMeter ?? 'The server is relaying the battery instead.')
    : 'A page cannot read the counters itself. On Linux, npx curvewatt demo serves this page and relays them.'
  return (
    <SourceCard kind="relay" title={`${meter?.name ?? 'RAPL'}, live`} isReady={meter !== undefined}>
      <Hint>The processor’s own energy counters. They include every other program.</Hint>
      <p class="verbatim">{meter ? `Relayed by curvewatt demo. Scope: ${meter.scope}.` : why}</p>
      {meter && <LiveReading />}
    </SourceCard>
  )
}

function ModelCard() {
  const meter = server.value?.meter
  const assumed = `${watts.value ?? defaultWatts()} W`
  const forNew = meter
    ? `New runs are measured by ${meter.name ?? 'the meter'}, and assume ${assumed} only if it is lost.`
    : `New runs assume ${assumed}.`
  return (
    <SourceCard kind="model" title="The model" isReady>
      <Hint>
        With no meter, energy is time × an assumed power. That is fair for ratios, and only a guess
        at joules. 25 W is the desktop processor of Banerjee and Hasan’s study; a phone draws far
        less.
      </Hint>
      <NumberField quantity={watts} placeholder={String(defaultWatts())} />
      <Hint>{!watts.refusal && forNew} Each result keeps its own power, under its chart.</Hint>
    </SourceCard>
  )
}

/** Offers the joules that a run was made with, and those of every trace that covers it. */
function JoulesChooser({ run }: { run: Run }) {
  if (run.joins.value.length === 0) return null
  const source = settingOf(run.joined.value?.trace.id ?? noTrace, (id) => {
    run.traceId.value = id
    run.choose()
  })
  const traces = run.joins.value.map(({ trace }) => [trace.id, trace.name] as const)
  const options = [[noTrace, 'The run itself'] as const, ...traces]
  return <SelectField label="Joules from" look="inline" setting={source} options={options} />
}

function RunPower({ run }: { run: Run }) {
  const { windows, basis } = run.report.value
  const roundsDone = basis === 'battery' ? 0 : Math.min((windows.at(-1)?.round ?? -1) + 1, 1000)
  const rounds = Array.from(
    { length: roundsDone },
    (_, i) => [`${i + 1}`, `Round ${i + 1}`] as const,
  )
  const line = timelineOfRun(run, roundsDone > 1 ? Number(shownRound.value) : undefined)
  return (
    <section class="card" aria-label={title} ref={useReveal(basis === 'battery' ? undefined : run)}>
      <div class="card-section bar">
        <div>
          <h2>
            {title}: {run.name}
          </h2>
          <RunDescription run={run} />
        </div>
        <Downloads run={run} chart={() => powerChart(line, notesOf(run))} />
      </div>
      <div class="card-section stack">
        <div class="bar">
          <Hint>{line.note}</Hint>
          <div class="tools">
            <JoulesChooser run={run} />
            {roundsDone > 1 && (
              <SelectField
                label="Show"
                look="inline"
                setting={shownRound}
                options={[['', 'The whole run'], ...rounds]}
              />
            )}
          </div>
        </div>
        <PowerChart line={line} />
      </div>
      {basis !== 'battery' && <Assumed run={run} withRadio />}
      <details class="fold">
        <summary>Figures by workload</summary>
        <ResultsTable run={run} label="Energy by workload" />
      </details>
      <Caveats items={caveatsOf(run)} />
    </section>
  )
}

function TracePower({ trace }: { trace: TraceFile }) {
  const line = timelineOfTrace(trace)
  const { value } = trace.reading.value
  const caption = value ? [`${trace.name} (${value.format})`, ...describeTotals(value)] : []
  return (
    <section class="card" aria-label={title}>
      <div class="card-section bar">
        <div>
          <h2>
            {title}: {trace.name}
          </h2>
          <Hint>{line?.note ?? 'There is nothing to draw yet. The trace’s card says why.'}</Hint>
        </div>
        {line && (
          <PictureDownloads stem="curvewatt-trace" chart={() => powerChart(line, caption)} />
        )}
      </div>
      {line && (
        <div class="card-section">
          <PowerChart line={line} />
        </div>
      )}
    </section>
  )
}

function LivePower() {
  const isLive = server.value?.meter && followedSample()
  const line = isLive ? liveTimeline(samples, alignment.value.errorMs) : undefined
  return (
    <section class="card" aria-label={title}>
      <div class="card-section">
        <h2>{title}</h2>
        <Hint>{line?.note ?? 'Run a comparison, and its windows appear here.'}</Hint>
      </div>
      {line && (
        <div class="card-section">
          <PowerChart line={line} />
        </div>
      )}
    </section>
  )
}

function Power() {
  if (looseTrace.value) return <TracePower trace={looseTrace.value} />
  return latestRun.value ? <RunPower run={latestRun.value} /> : <LivePower />
}

/** A trace that gives a run its joules is shown with that run, and so is not offered alone. */
function ShownChooser() {
  const shown = looseTrace.value ?? latestRun.value
  const joined = new Set<Entry | undefined>(runs.value.map((run) => run.joined.value?.trace))
  const among = entries.value.filter((entry) => entry === shown || !joined.has(entry))
  return shown ? <Chooser shown={shown} among={among} /> : null
}

const goToBattery = () => document.getElementById('battery-card')?.scrollIntoView()

export const EnergyView = () => (
  <div class="stack">
    <Intro title="Where the joules come from">
      A browser can tell the time, but not the power. That comes from a meter, a trace, the battery
      or a model, and every figure says which.
    </Intro>
    <div class="actions">
      <RunButton look="primary" onClick={startComparison}>
        Run the comparison
      </RunButton>
      <Button onClick={goToBattery}>Measure by the battery</Button>
      <ShownChooser />
      <MethodOptions />
    </div>
    <Power />
    <div class="sources">
      <RelayCard />
      <TraceCard />
      <ModelCard />
    </div>
    <DrainTest />
  </div>
)
