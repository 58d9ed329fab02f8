/** A paper's findings as text and as CSV, for `reproduce`. */

import type { Report } from '../measure/report.js'
import { rowsToCsv } from '../measure/report-csv.js'
import { tolerance, verdictMeanings } from '../papers/rules.js'
import type { Claim, Findings, FindingsTable, Paper } from '../papers/types.js'
import { formatTable, type TableColumn } from './output.js'
import { describeRun } from './print-report.js'

export interface Reproduction extends Findings {
  readonly paper: Paper
  readonly report: Report
}

const verdicts = Object.keys(verdictMeanings)
const verdictWidth = Math.max(...verdicts.map(({ length }) => length)) + 2
const lineWidth = () => Math.min(process.stdout.columns || 100, 100)

/** Breaks the text between words. Its lines stand to the right of the label. */
function wrap(text: string, label = ''): string {
  const room = lineWidth() - label.length
  const lines: string[] = []
  for (const word of text.split(' ')) {
    const last = lines.at(-1)
    if (last === undefined || last.length + 1 + word.length > room) lines.push(word)
    else lines[lines.length - 1] = `${last} ${word}`
  }
  return label + lines.join(`\n${' '.repeat(label.length)}`)
}

function formatClaim({ verdict, claim, paper, here, rule, note }: Claim): string {
  const line = (label: string, text: string) =>
    wrap(text, ' '.repeat(verdictWidth) + label.padEnd(7))
  return [
    wrap(claim, verdict.padEnd(verdictWidth)),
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
  return `${wrap(title)}\n${formatTable(rows, shown)}`
}

export function formatReproduction({ paper, report, claims, tables }: Reproduction): string {
  const head = [
    wrap(`${paper.authors.join(', ')}: "${paper.title}"`),
    '='.repeat(lineWidth()),
    wrap(paper.platform, 'Theirs: '),
    wrap(paper.experiment, 'Ours:   '),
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
    wrap(meaning, verdict.padEnd(verdictWidth)),
  )
  return [
    formatTable(reproductions, [{ title: 'Paper', cell: ({ paper }) => paper.id }, ...tallies]),
    meanings.join('\n'),
    wrap(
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
