/** The trace in hand: what it holds, and how it joins a run. */

import { traceShift } from 'curvewatt/measure'
import { useState } from 'preact/hooks'
import { describeTotals } from '../energy/trace-totals.js'
import { openFiles } from '../files.js'
import { Entry, lastChosen } from '../list/entry.js'
import { type Run, runs } from '../list/run.js'
import { latestRun, looseTrace, runsMeteredBy, useReveal } from '../list/shown.js'
import { type TraceFile, traceFiles } from '../list/trace-file.js'
import { attempt } from '../ui/attempt.js'
import { FileButton, NumberField, named, SelectField } from '../ui/fields.js'
import { withoutFlags } from '../ui/format.js'
import { Button, Hint } from '../ui/parts.js'
import { settingOf, withEffect } from '../ui/setting.js'
import { SourceCard } from './source-card.js'

const questionLabels: Readonly<Record<string, string>> = {
  column: 'Column of power',
  unit: 'Unit of the column',
  timeUnit: 'Unit of time',
  dateOrder: 'Order of dates',
  decimalMark: 'Decimal mark',
  device: 'Device',
  rows: 'Rows',
}

/** How long a trace and a run went on together by their clocks, in ms. Negative if they did not. */
function overlapOf(trace: TraceFile, run: Run): number {
  const [recorded, { report }] = [trace.reading.value.value, run.content.value]
  const shift = recorded && attempt(() => traceShift(report, recorded)).value
  const times = recorded?.recording?.times
  if (shift === undefined || !times) return -1
  const from = Math.max(Number(times[0]) + shift, report.startedAt)
  return Math.min(Number(times.at(-1)) + shift, report.windows.at(-1)?.end ?? 0) - from
}

/** The run that a trace was most likely meant for, if it gives none its joules. */
function overlappedBy(trace: TraceFile): Run | undefined {
  if (runsMeteredBy(trace).length > 0) return undefined
  const overlaps = runs.value.map((run) => ({ run, ms: overlapOf(trace, run) }))
  return overlaps.filter(({ ms }) => ms > 0).sort((a, b) => b.ms - a.ms)[0]?.run
}

/** An answer may make an older trace readable, which must not take over from the one in use. */
function pinJoins(): void {
  const edits = runs.value.flatMap((run) => {
    const trace = run.joined.value?.trace.id
    return trace && trace !== run.traceId.value ? [[run, { notes: { trace } }] as const] : []
  })
  if (edits.length > 0) void Entry.keep(edits)
}

function JoinState({ trace, run }: { trace: TraceFile; run: Run | undefined }) {
  const names = runsMeteredBy(trace).map(({ name }) => name)
  const joinedTo = names.length > 0 && <p>Joined to {names.join(' and ')}.</p>
  if (!run) return <p>It will join the report that was made while it was recorded: open that.</p>
  if (run.joined.value?.trace === trace) return joinedTo
  const { problem } = run.joinWith(trace)
  const use = () => {
    run.traceId.value = trace.id
    run.choose()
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

/** What the file leaves open. The answers hold for every run that it joins. */
function ReadingOptions({ trace }: { trace: TraceFile }) {
  const { value, questions } = trace.reading.value
  const { interval } = trace
  const needsInterval = value?.recording === null || interval.text.value !== ''
  return (
    <>
      {questions.map((question) => (
        <SelectField
          key={question.option}
          label={questionLabels[question.option] ?? question.option}
          setting={withEffect(trace.answerTo(question), pinJoins)}
          options={[
            ['', question === value?.question ? 'As it was read' : 'Choose one'],
            ...named(question.choices),
          ]}
        />
      ))}
      {needsInterval && <NumberField quantity={interval.withEffect(pinJoins)} placeholder="" />}
    </>
  )
}

interface PairProps {
  readonly trace: TraceFile
  readonly run: Run
  readonly pick: (run: Run) => void
}

/** An offset belongs to this trace and this run. Typing one asks for the join, unless joules would go. */
function PairOptions({ trace, run, pick }: PairProps) {
  function ask(): void {
    pick(run)
    pinJoins()
    if (run.report.value.basis === 'modelled') run.traceId.value = trace.id
  }
  const picked = settingOf(run.id, (id) => pick(runs.value.find((each) => each.id === id) ?? run))
  const names = runs.value.map(({ id, name }) => [id, name] as const)
  return (
    <>
      {names.length > 1 && <SelectField label="Join it to" setting={picked} options={names} />}
      <NumberField
        key={run.id}
        quantity={trace.offsetOf(run).withEffect(ask)}
        placeholder="by its clock"
      />
    </>
  )
}

function TraceState({ trace }: { trace: TraceFile }) {
  const { value, problem } = trace.reading.value
  const [picked, setPicked] = useState<Run | undefined>(undefined)
  const run = picked === latestRun.value ? picked : (overlappedBy(trace) ?? latestRun.value)
  function pick(chosen: Run): void {
    setPicked(chosen)
    chosen.choose()
    trace.choose()
  }
  const warnings = latestRun.value?.joined.value?.trace === trace ? [] : (value?.warnings ?? [])
  return (
    <>
      <div class="stack" role="status">
        <div>
          <p>
            <strong>{trace.name}</strong>
            {value && ` (${value.format})`}
          </p>
          {value && describeTotals(value).map((line) => <p>{line}</p>)}
          {value?.understood && <Hint>Read as: {value.understood}</Hint>}
        </div>
        {value ? <JoinState trace={trace} run={run} /> : <p class="problem">{problem}</p>}
        {warnings.map((warning) => (
          <Hint>{withoutFlags(warning)}</Hint>
        ))}
      </div>
      <div class="controls">
        <ReadingOptions trace={trace} />
        {run && value && <PairOptions trace={trace} run={run} pick={pick} />}
      </div>
    </>
  )
}

export function TraceCard() {
  const trace =
    looseTrace.value ?? latestRun.value?.joined.value?.trace ?? lastChosen(traceFiles.value)
  return (
    <SourceCard kind="trace" title="A trace file" isReady={false} card={useReveal(trace)}>
      {trace && <TraceState key={trace.id} trace={trace} />}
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
