/** A paper's findings as text and as CSV, for `reproduce`. */

import type { Report } from '../measure/report/report.js'
import { rowsToCsv } from '../measure/report/report-csv.js'
import { tolerance, verdictMeanings } from '../study/papers/rules.js'
import type { Claim, Findings, FindingsTable, Paper } from '../study/papers/types.js'
import { formatTable, type TableColumn, terminalWidth, wrap } from './output.js'
import { describeRun } from './print-report.js'

export interface Reproduction extends Findings {
  readonly paper: Paper
  readonly report: Report
}

const verdicts = Object.keys(verdictMeanings)
const verdictWidth = Math.max(...verdicts.map(({ length }) => length)) + 2
const lineWidth = () => Math.min(terminalWidth(), 100)
const paragraph = (text: string, label = '') => wrap(text, label, lineWidth())

function formatClaim({ verdict, claim, paper, here, rule, note }: Claim): string {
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

function formatFindingsTable({ title, columns, rows }: FindingsTable): string {
  const shown = columns.map(
    (heading, place): TableColumn<readonly string[]> => ({
      title: heading,
      align: place === 0 ? 'left' : 'right',
      cell: (row) => row[place],
    }),
  )
  return `${paragraph(title)}\n${formatTable(rows, shown)}`
}

export function formatReproduction({ paper, report, claims, tables }: Reproduction): string {
  const head = [
    paragraph(`${paper.authors.join(', ')}: "${paper.title}"`),
    '='.repeat(lineWidth()),
    paragraph(paper.platform, 'Theirs: '),
    paragraph(paper.experiment, 'Ours:   '),
    describeRun(report),
  ]
  return [head.join('\n'), ...claims.map(formatClaim), ...tables.map(formatFindingsTable)].join(
    '\n\n',
  )
}

/** How many claims got each verdict, and what the verdicts mean. */
export function formatSummary(reproductions: readonly Reproduction[]): string {
  const tallies = verdicts.map(
    (verdict): TableColumn<Reproduction> => ({
      title: verdict,
      align: 'right',
      cell: ({ claims }) => String(claims.filter((claim) => claim.verdict === verdict).length),
    }),
  )
  const meanings = Object.entries(verdictMeanings).map(([verdict, meaning]) =>
    paragraph(meaning, verdict.padEnd(verdictWidth)),
  )
  return [
    formatTable(reproductions, [{ title: 'Paper', cell: ({ paper }) => paper.id }, ...tallies]),
    meanings.join('\n'),
    paragraph(
      `A rule that is a range is the paper's figure, widened by ${100 * tolerance}% each way. Where energy is modelled, a ratio of energies is judged by time.`,
    ),
  ].join('\n\n')
}

/** One row for each claim. */
export function reproductionsToCsv(reproductions: readonly Reproduction[]): string {
  return rowsToCsv(
    reproductions.flatMap(({ paper: { id: paperId }, report, claims }) =>
      claims.map(({ id, claim, paper, here, verdict, rule, evidence, note }) => ({
        paper_id: paperId,
        claim_id: id,
        ...{ claim, paper, here, verdict, rule, evidence, basis: report.basis, note },
      })),
    ),
  )
}
