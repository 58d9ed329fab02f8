/** The trace in hand: what it holds, and how it joins the run on screen. */

import { batch } from '@preact/signals'
import { describeTotals } from '../energy/trace-totals.js'
import { openFiles } from '../files.js'
import { lastChosen } from '../list/entry.js'
import type { Run } from '../list/run.js'
import { latestRun, looseTrace, runsMeteredBy, useReveal } from '../list/shown.js'
import { type TraceFile, traceFiles } from '../list/trace-file.js'
import { FileButton, NumberField, named, SelectField } from '../ui/fields.js'
import { Button, Hint } from '../ui/parts.js'
import { settingOf } from '../ui/setting.js'
import { SourceCard } from './source-card.js'

interface Pair {
  readonly trace: TraceFile
  readonly run: Run
}

function JoinState({ trace, run }: { trace: TraceFile; run: Run | undefined }) {
  const names = runsMeteredBy(trace).map(({ name }) => name)
  const joinedTo = names.length > 0 && <p>Joined to {names.join(' and ')}.</p>
  if (!run) return <p>It will join the report that was made while it was recorded: open that.</p>
  if (run.joined.value?.trace === trace) return joinedTo
  const { problem } = run.joinWith(trace)
  const use = () => {
    run.traceId.value = trace.id
  }
  return (
    <>
      {joinedTo}
      {problem ? (
        <p class={joinedTo ? 'hint' : 'problem'}>
          It is not joined to {run.name}. {problem}
        </p>
      ) : (
        <div class="bar">
          <p>It covers {run.name}, which has other joules.</p>
          <Button look="small" onClick={use}>
            Use this trace
          </Button>
        </div>
      )}
    </>
  )
}

/** An offset belongs to one run: the one that was on screen when it was typed. */
function OffsetField({ trace, run }: Pair) {
  const offset = trace.offset.keptIn(
    settingOf(trace.offsetRun.value === run.id ? trace.offset.text.value : '', (typed) => {
      batch(() => {
        trace.offsetRun.value = run.id
        trace.offset.text.value = typed
        run.traceId.value = trace.id
        trace.choose()
      })
    }),
  )
  return <NumberField quantity={offset} placeholder="by its clock" />
}

function TraceState({ trace }: { trace: TraceFile }) {
  const { value, problem } = trace.reading.value
  const run = latestRun.value
  const needsInterval = value?.recording === null || trace.interval.text.value !== ''
  return (
    <>
      <div class="stack" role="status">
        <div>
          <p>
            <strong>{trace.name}</strong>
            {value && ` (${value.format})`}
          </p>
          {value && describeTotals(value).map((line) => <p>{line}</p>)}
        </div>
        {value ? <JoinState trace={trace} run={run} /> : <p class="problem">{problem}</p>}
        {run?.joined.value?.trace !== trace && value?.warnings.map((text) => <Hint>{text}</Hint>)}
      </div>
      <div class="controls">
        {trace.columns.length > 0 && (
          <SelectField
            label="Column of power"
            setting={trace.column}
            options={[['', 'Choose one'], ...named(trace.columns)]}
          />
        )}
        {needsInterval && <NumberField quantity={trace.interval} placeholder="" />}
        {run && value && <OffsetField trace={trace} run={run} />}
      </div>
    </>
  )
}

export function TraceCard() {
  const trace =
    looseTrace.value ?? latestRun.value?.joined.value?.trace ?? lastChosen(traceFiles.value)
  return (
    <SourceCard kind="trace" title="A trace file" isReady={false} card={useReveal(trace)}>
      {trace && <TraceState trace={trace} />}
      <Hint>
        Record with curvewatt-rapl, Intel Power Gadget, perf stat, turbostat, powermetrics,
        EnergiBridge, PowerJoular, HWiNFO, the Firefox Profiler or a plug meter during a run. A
        window must hold a few samples: set its length under Method.
      </Hint>
      <div class="drop">
        <FileButton open={openFiles}>Choose a trace</FileButton>
        <span class="hint">or drop it on the page</span>
      </div>
    </SourceCard>
  )
}
