/** Each paper's claims beside this device's result, judged as `curvewatt reproduce` judges them. */

import type { Report } from 'curvewatt/measure'
import {
  type Claim,
  type Findings,
  type FindingsTable,
  getPaper,
  type Paper,
  papers,
  timeOnlySettings,
  type Verdict,
  verdictMeanings,
} from 'curvewatt/papers'
import { server } from '../energy/server.js'
import { openFile, reproductionFormat } from '../files.js'
import { caveatsOf, describeRun } from '../results/describe.js'
import { downloads } from '../results/downloads.js'
import { chosenSettings, runButton } from '../run/comparison.js'
import { runJob } from '../run/job.js'
import { choice, effort, windowSeconds } from '../selection.js'
import { paperRun, savedPapers, showError, withModelWatts } from '../state.js'
import { badge, button, type Child, h, hint, intro, live, shownIf } from '../ui/dom.js'
import { fileButton, radioGroup } from '../ui/fields.js'
import { computed, effect, signal } from '../ui/signal.js'
import { scroller, table } from '../ui/table.js'
import { baldwinPanel, kellerPanel } from './hardware.js'
import { methodOptions } from './method.js'

interface Judged extends Findings {
  readonly report: Report | undefined
}

const chosenId = choice(
  'paper',
  papers.map(({ id }) => id),
)
const chosen = () => getPaper(chosenId.get())

const tones: Record<Verdict, string> = {
  holds: 'good',
  differs: 'cool',
  unresolved: 'plain',
  'needs-meter': 'caution',
}
const verdicts = Object.keys(tones) as Verdict[]

/** The findings on a report, which follow it as it changes. */
function judged(paper: Paper, report: () => Report | undefined): () => Judged | undefined {
  const latest = signal<Judged | undefined>(undefined)
  effect(() => {
    const given = report()
    paper.judge(given).then((findings) => {
      if (given === report()) latest.set({ ...findings, report: given })
    }, showError)
  })
  return latest.get
}

function studyOf(paper: Paper) {
  const run = signal<Report | undefined>(undefined)
  const own = computed(() => {
    const report = run.get()
    return report && withModelWatts(report)
  })
  const saved = computed(() => savedPapers.get()?.content.get(paper.id))
  // Until the paper is run here, a saved run takes its place.
  const main = judged(paper, () => own() ?? saved())
  const other = judged(paper, () => own() && saved())
  return { paper, run, main, beside: () => (other()?.report ? other() : undefined) }
}

type Study = ReturnType<typeof studyOf>

async function reproduce(studies: readonly Study[]): Promise<void> {
  const timeOnly = effort.get() === 'quick' && !server.get()?.meter && !windowSeconds.get()
  const settings = chosenSettings(timeOnly ? timeOnlySettings : {})
  for (const { paper, run } of studies) {
    chosenId.set(paper.id)
    if (!(await runJob(shortName(paper), { subject: { paper: paper.id }, settings }, run.set)))
      return
  }
}

function shortName({ authors }: Paper): string {
  const [first, second, third] = authors.map((name) => name.split(' ').at(-1))
  return second ? `${first} and ${third ? 'others' : second}` : (first ?? '')
}

function tally({ main }: Study): Child {
  const { claims = [], report } = main() ?? {}
  if (!report) return 'Not run yet'
  const counts = verdicts.map((v) => [v, claims.filter(({ verdict }) => verdict === v).length])
  return counts.flatMap(([verdict, count]) => (count ? `${count}\u00a0${verdict}` : [])).join(', ')
}

const isMeasured = ({ evidence }: Claim) => evidence !== 'count' && evidence !== 'hardware-model'

const verdictBadge = ({ verdict }: Claim) => badge(verdict, tones[verdict])

function claimsTable({ run, main, beside }: Study): Child {
  const { claims, report } = main() ?? {}
  if (!claims) return
  const savedClaim = (id: string) => beside()?.claims.find((claim) => claim.id === id)
  const waits = (claim: Claim) => !report && isMeasured(claim)
  const measuredFirst = [
    ...claims.filter(isMeasured),
    ...claims.filter((claim) => !isMeasured(claim)),
  ]
  const element = table(measuredFirst, [
    { title: 'Claim', cell: ({ claim, note }) => [claim, note && hint(note)] },
    { title: 'The paper', cell: ({ paper }) => paper },
    {
      title: report && !run.get() ? 'Saved run' : 'This device',
      cell: (claim) => [
        waits(claim) ? 'Not run yet' : h('strong', {}, claim.here),
        hint(`Rule: ${claim.rule}`),
      ],
    },
    {
      title: 'Verdict',
      cell: (claim) =>
        waits(claim) ? h('span', { class: 'hint' }, 'none yet') : verdictBadge(claim),
    },
    {
      title: 'Saved run',
      cell: ({ id }) => {
        const claim = savedClaim(id)
        return claim && [verdictBadge(claim), hint(claim.here)]
      },
    },
  ])
  element.className = 'claims'
  return element
}

function figuresTable({ title, columns, rows }: FindingsTable): Child {
  const cells = columns.map((name, i) => ({
    title: name,
    cell: (row: readonly string[]) => row[i],
  }))
  return [h('h3', { class: 'card-section' }, title), scroller(title, table(rows, cells))]
}

/** The file that `curvewatt reproduce --json` writes. */
function reproduction(studies: readonly Study[]): object {
  const done = studies.flatMap(({ paper: { id, authors, title, platform, experiment }, main }) => {
    const findings = main()
    return findings?.report ? [{ id, authors, title, platform, experiment, ...findings }] : []
  })
  const complete = done.every(({ report }) => report?.complete)
  return { format: reproductionFormat, complete, papers: done }
}

function studyCard(studies: readonly Study[], study: () => Study): HTMLElement {
  const report = computed(() => study().main()?.report)
  effect(() => paperRun.set(report() && { report: report() as Report, own: !!study().run.get() }))
  const about = live(h('div', { class: 'card-section stack' }), () => {
    const { title, authors, platform, experiment } = chosen()
    return [
      h('div', {}, h('h2', {}, title), hint(`${authors.join(', ')} · ${platform}`)),
      h('p', {}, experiment),
    ]
  })
  const method = live(hint(), () => [report()].flatMap((each) => (each ? describeRun(each) : [])))
  const saver = downloads(report, { json: () => reproduction(studies) })
  const fileLine = h(
    'div',
    { class: 'card-section bar saved' },
    live(h('p'), () => [h('strong', {}, savedPapers.get()?.name), ' is open, and judged afresh.']),
    button('Close report', () => savedPapers.set(undefined), 'small'),
  )
  const figures = live(h('div'), () => study().main()?.tables.map(figuresTable))
  return h(
    'section',
    { class: 'card', 'aria-label': 'Claims' },
    about,
    shownIf(report, h('div', { class: 'card-section bar' }, method, saver)),
    shownIf(savedPapers.get, fileLine),
    live(h('div'), () => claimsTable(study())),
    h('details', { class: 'fold' }, h('summary', {}, 'The figures behind the claims'), figures),
    live(h('ul', { class: 'caveats' }), () =>
      [report()].flatMap((each) => (each ? caveatsOf(each) : [])).map((text) => h('li', {}, text)),
    ),
  )
}

export function papersView(): HTMLElement {
  const studies = papers.map(studyOf)
  const study = () => studies.find(({ paper }) => paper === chosen()) as Study
  const cards = studies.map((each) => {
    const state = live(h('span', { class: 'hint' }), () => tally(each))
    return [each.paper.id, [h('strong', {}, shortName(each.paper)), state]] as const
  })
  const meanings = verdicts.map((verdict) => [
    h('dt', {}, badge(verdict, tones[verdict])),
    h('dd', { class: 'hint' }, verdictMeanings[verdict]),
  ])
  return h(
    'div',
    { class: 'stack' },
    intro(
      'Five papers, run again on this device',
      'Each study’s own experiment, judged claim by claim as the command line judges it.',
    ),
    radioGroup('Paper', 'cards', chosenId, cards),
    h(
      'div',
      { class: 'actions' },
      runButton('Run this paper', () => reproduce([study()])),
      runButton('Run all five', () => reproduce(studies), ''),
      fileButton('Open a report', (file) => openFile(file, 'report')),
      methodOptions(),
    ),
    studyCard(studies, study),
    shownIf(() => chosenId.get() === 'baldwin', baldwinPanel()),
    shownIf(() => chosenId.get() === 'keller', kellerPanel()),
    h('dl', { class: 'meanings' }, meanings),
  )
}
