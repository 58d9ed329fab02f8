/** Each paper's claims beside a run's result, judged as `curvewatt reproduce` judges them. */

import {
  getPaper,
  type Paper,
  paperChart,
  papers,
  timeOnlySettings,
  verdictMeanings,
} from 'curvewatt/papers'
import { useLayoutEffect } from 'preact/hooks'
import { server } from '../energy/server.js'
import { openFiles } from '../files.js'
import { lineupWith } from '../list/beside.js'
import { lastChosen, newId } from '../list/entry.js'
import type { Run } from '../list/run.js'
import { judgedRun, runsOfPaper, useReveal } from '../list/shown.js'
import { ClaimsTable, FiguresTable, useFindings, VerdictBadge, verdicts } from '../papers/claims.js'
import { findingsOf, savedFindingsOf, shortName } from '../papers/reproduction.js'
import { PaperCharts } from '../pictures/papers.js'
import { Assumed } from '../results/assumed.js'
import { caveatsOf } from '../results/describe.js'
import { Downloads } from '../results/downloads.js'
import { Chooser, RunDescription } from '../results/run-heading.js'
import { orderFor, RunButton, start } from '../run/start.js'
import { choice, effort, windowSeconds } from '../selection.js'
import { FileButton, RadioGroup } from '../ui/fields.js'
import { Badge, Caveats, Hint, Intro, LoadFailure } from '../ui/parts.js'
import { useLoaded } from '../ui/use-loaded.js'
import { BaldwinPanel, KellerPanel } from './hardware.js'
import { MethodOptions } from './method.js'

const chosenId = choice(
  'paper',
  papers.map(({ id }) => id),
)

const shownRunOf = ({ id }: Paper) => lastChosen(runsOfPaper(id))

function reproduce(chosen: readonly Paper[]): void {
  const timeOnly = effort.value === 'quick' && !server.value?.meter && !windowSeconds.value
  const reproduction = newId()
  const orders = chosen.map((paper) => {
    const shown = shownRunOf(paper)
    return {
      ...orderFor(shortName(paper), { paper: paper.id }, timeOnly ? timeOnlySettings : {}),
      paper: { id: paper.id, reproduction, planned: chosen.length },
      repeats: shown?.content.value.file ? shown : undefined,
      length: paper.workloads().length,
    }
  })
  start(orders)
}

function Tally({ paper, run }: { paper: Paper; run: Run }) {
  const { claims = [] } = useFindings(paper, run).value ?? {}
  const { results, complete } = run.report.value
  const counts = verdicts.flatMap((verdict) => {
    const { length } = claims.filter((claim) => claim.verdict === verdict)
    return length > 0 ? `${length}\u00a0${verdict}` : []
  })
  return (
    <>
      <span class="hint">{results.length > 0 ? counts.join(', ') : 'No window counted'}</span>
      <span class="marks">
        {run.content.value.file ? (
          <Badge tone="cool">Saved run</Badge>
        ) : (
          <Badge tone="plain">Run here</Badge>
        )}
        {!complete && <Badge tone="caution">Unfinished</Badge>}
      </span>
    </>
  )
}

function PaperChoice({ paper }: { paper: Paper }) {
  const run = shownRunOf(paper)
  return (
    <>
      <strong>{shortName(paper)}</strong>
      {run ? <Tally paper={paper} run={run} /> : <span class="hint">Not run yet</span>}
    </>
  )
}

/** The claims of this paper's other runs that are side by side with `run`. */
function useOthers(paper: Paper, run: Run | undefined) {
  const beside = (run && lineupWith(run)?.runs) ?? []
  const others = runsOfPaper(paper.id).filter((other) => other !== run && beside.includes(other))
  const reports = others.map(({ report }) => report.value)
  const judged = useLoaded(
    () => Promise.all(others.map((other) => findingsOf(paper, other))),
    others.map(({ id }) => id).join(),
    reports.map(({ results }) => JSON.stringify(results)).join(),
  )
  return (judged.value ?? []).map(({ claims }, i) => ({ name: others[i]?.name ?? '', claims }))
}

function StudyCard({ paper }: { paper: Paper }) {
  const run = shownRunOf(paper)
  const { value: findings, problem } = useFindings(paper, run)
  const others = useOthers(paper, run)
  useLayoutEffect(() => {
    judgedRun.value = run
  }, [run])
  const isWithheld = run && (run.whyNoJoules.value || (run.sends && run.radio.refusal))
  const chart = findings && paperChart({ ...paper, ...findings, report: run?.figures.value })
  const isEmpty = run?.report.value.results.length === 0
  return (
    <section class="card" aria-label="Claims" ref={useReveal(run)}>
      <div class="card-section stack">
        <div>
          <h2>{paper.title}</h2>
          <Hint>
            {paper.authors.join(', ')} · {paper.platform}
          </Hint>
        </div>
        <p>{paper.experiment}</p>
      </div>
      {run && (
        <div class="card-section bar saved">
          <div>
            <h3>{run.name}</h3>
            <RunDescription run={run} />
            {run.content.value.paper?.saved && (
              <Hint>
                {savedFindingsOf(run)
                  ? 'These are the verdicts that were saved.'
                  : 'Judged afresh, since its joules or its radio were changed here.'}
              </Hint>
            )}
          </div>
          <div class="tools">
            <Chooser shown={run} among={runsOfPaper(paper.id)} />
            <Downloads run={run} chart={chart && (() => chart)} />
          </div>
        </div>
      )}
      {isEmpty && (
        <p class="card-section problem">
          No window of this run counted, so it decides nothing. The notes below say why.
        </p>
      )}
      {problem && <LoadFailure what="The lab" problem={problem} />}
      {chart && <PaperCharts chart={chart} />}
      {findings && <ClaimsTable claims={findings.claims} run={run} others={others} />}
      {run && <Assumed run={run} withRadio />}
      <details class="fold">
        <summary>The figures behind the claims</summary>
        {isWithheld ? (
          <p class="card-section">They are withheld until the number above is put right.</p>
        ) : (
          findings?.tables.map((table) => <FiguresTable table={table} />)
        )}
      </details>
      <Caveats items={run ? caveatsOf(run) : []} />
    </section>
  )
}

export function PapersView() {
  const paper = getPaper(chosenId.value)
  return (
    <div class="stack">
      <Intro title="Five papers, run again on this device">
        Each study’s own experiment, judged claim by claim as the command line judges it.
      </Intro>
      <RadioGroup
        label="Paper"
        look="cards"
        setting={chosenId}
        options={papers.map((each) => [each.id, <PaperChoice paper={each} />])}
      />
      <div class="actions">
        <RunButton look="primary" onClick={() => reproduce([paper])}>
          Run this paper
        </RunButton>
        <RunButton onClick={() => reproduce(papers)}>Run all five</RunButton>
        <FileButton open={openFiles}>Open a report</FileButton>
        <MethodOptions withAssumptions />
      </div>
      <StudyCard paper={paper} />
      {paper.id === 'baldwin' && <BaldwinPanel />}
      {paper.id === 'keller' && <KellerPanel />}
      <dl class="meanings">
        {verdicts.map((verdict) => (
          <>
            <dt>
              <VerdictBadge verdict={verdict} />
            </dt>
            <dd class="hint">{verdictMeanings[verdict]}</dd>
          </>
        ))}
      </dl>
    </div>
  )
}
