/** A paper's findings for the terminal, for documents and as CSV. */

import { describeRun } from '../measure/present/describe.js'
import { type Block, type Table, tableOf } from '../measure/present/document.js'
import { rowsToCsv } from '../measure/present/report-csv.js'
import { plainLine } from '../measure/report/figures.js'
import type { ReproducedPaper, SavedClaim } from '../study/papers/reproduction.js'
import { tolerance, verdictMeanings } from '../study/papers/rules.js'
import type { FindingsTable } from '../study/papers/types.js'
import { formatBlocks, terminalWidth, wrap } from './output.js'

const verdicts = Object.keys(verdictMeanings)
const verdictWidth = Math.max(...verdicts.map(({ length }) => length)) + 2
const lineWidth = () => Math.min(terminalWidth(), 100)
const paragraph = (text: string, label = '') => wrap(plainLine(text), label, lineWidth())
const rulesNote = `A rule that is a range is the paper's figure, widened by ${100 * tolerance}% each way. A measured ratio is the geometric mean of the rounds' ratios. Where energy is modelled, a ratio of energies is judged by time.`
const citationOf = ({ authors, title }: ReproducedPaper) => `${authors.join(', ')}: "${title}"`

function formatClaim({ verdict, claim, paper, here, rule, note }: SavedClaim): string {
  const line = (label: string, text: string) =>
    paragraph(text, ' '.repeat(verdictWidth) + label.padEnd(7))
  return [
    paragraph(claim, verdict.padEnd(verdictWidth)),
    line('paper', paper),
    line('here', here),
    line('rule', rule),
    ...(note ? [line('note', note)] : []),
  ].join('\n')
}

function findingsTable({ title, columns, rows }: FindingsTable, index: number): Table {
  const shown = columns.map((heading, place) => ({
    title: heading,
    align: place === 0 ? ('left' as const) : ('right' as const),
    cell: (row: readonly string[]) => row[place],
  }))
  return { name: `findings-${index + 1}`, title, ...tableOf(rows, shown) }
}

export function formatReproduction(paper: ReproducedPaper): string {
  const { report, claims, tables } = paper
  const head = [
    paragraph(citationOf(paper)),
    '='.repeat(lineWidth()),
    paragraph(paper.platform, 'Theirs: '),
    paragraph(paper.experiment, 'Ours:   '),
    formatBlocks([{ lines: describeRun(report) }]),
  ]
  const figures = tables.map(findingsTable).map(({ title = '', ...table }) => {
    return `${paragraph(title)}\n${formatBlocks([{ table }])}`
  })
  return [head.join('\n'), ...claims.map(formatClaim), ...figures].join('\n\n')
}

function tallyTable(reproductions: readonly ReproducedPaper[]): Table {
  return tableOf(reproductions, [
    { title: 'Paper', cell: ({ id }) => id },
    ...verdicts.map((verdict) => ({
      title: verdict,
      align: 'right' as const,
      cell: ({ claims }: ReproducedPaper) =>
        String(claims.filter((claim) => claim.verdict === verdict).length),
    })),
  ])
}

/** How many claims got each verdict, and what the verdicts mean. */
export function formatSummary(reproductions: readonly ReproducedPaper[]): string {
  const meanings = Object.entries(verdictMeanings).map(([verdict, meaning]) =>
    paragraph(meaning, verdict.padEnd(verdictWidth)),
  )
  const tally = formatBlocks([{ table: tallyTable(reproductions) }])
  return [tally, meanings.join('\n'), paragraph(rulesNote)].join('\n\n')
}

function claimsTable(claims: readonly SavedClaim[]): Table {
  return tableOf(claims, [
    { title: 'Verdict', cell: ({ verdict }) => verdict },
    {
      title: 'Claim',
      align: 'prose',
      cell: ({ claim, note }) => (note ? `${claim} (${note})` : claim),
    },
    { title: 'Paper', align: 'prose', cell: ({ paper }) => paper },
    { title: 'Here', align: 'prose', cell: ({ here }) => here },
    { title: 'Rule', align: 'prose', cell: ({ rule }) => rule },
  ])
}

/** The same as the terminal shows, with the claims in a table. */
export function reproductionBlocks(reproductions: readonly ReproducedPaper[]): Block[] {
  const papers = reproductions.flatMap((paper): Block[] => {
    const { report, claims, tables } = paper
    const all = [
      { name: 'claims', title: 'Claims', ...claimsTable(claims) },
      ...tables.map(findingsTable),
    ]
    return [
      { heading: citationOf(paper) },
      { lines: [`Theirs: ${paper.platform}`, `Ours: ${paper.experiment}`, ...describeRun(report)] },
      ...all.filter(({ columns }) => columns.length > 0).map((table) => ({ table })),
    ]
  })
  const meanings = Object.entries(verdictMeanings).map(([verdict, text]) => `${verdict}: ${text}`)
  return [
    ...papers,
    { heading: 'Verdicts' },
    { table: { name: 'verdicts', ...tallyTable(reproductions) } },
    { lines: [...meanings, rulesNote] },
  ]
}

/** One row for each claim. */
export function reproductionsToCsv(reproductions: readonly ReproducedPaper[]): string {
  return rowsToCsv(
    reproductions.flatMap(({ id: paperId, report, claims }) =>
      claims.map(({ id, claim, paper, here, verdict, rule, evidence, note }) => ({
        paper_id: paperId,
        claim_id: id,
        ...{ claim, paper, here, verdict, rule, evidence, basis: report.basis, note },
      })),
    ),
  )
}
