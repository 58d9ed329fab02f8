/** A paper's claims, beside what one run or several found. */

import type { FindingsTable, Paper, ReproducedPaper, Verdict } from 'curvewatt/papers'
import type { Run } from '../list/run.js'
import type { Attempt } from '../ui/attempt.js'
import { Badge, Hint } from '../ui/parts.js'
import { type Column, Scroller, Table } from '../ui/table.js'
import { useLoaded } from '../ui/use-loaded.js'

import { findingsOf } from './reproduction.js'

type Findings = Pick<ReproducedPaper, 'claims' | 'tables'>
type Claim = Findings['claims'][number]

const tones: Record<Verdict, string> = {
  holds: 'good',
  differs: 'cool',
  unresolved: 'plain',
  'needs-meter': 'caution',
}
export const verdicts = Object.keys(tones) as Verdict[]

export const VerdictBadge = ({ verdict }: { verdict: Verdict }) => (
  <Badge tone={tones[verdict]}>{verdict}</Badge>
)

/** The findings on a run, which follow it as it changes. Without one, counts and models are judged. */
export function useFindings(paper: Paper, run: Run | undefined): Attempt<Findings> {
  const load = (): Promise<Findings> => (run ? findingsOf(paper, run) : paper.judge())
  return useLoaded(load, run ?? paper, run?.report.value)
}

const isMeasured = ({ evidence }: Claim) => evidence !== 'count' && evidence !== 'hardware-model'

interface ClaimsProps {
  readonly claims: readonly Claim[]
  readonly run: Run | undefined
  /** Runs that are side by side with it, and their claims. */
  readonly others: readonly { readonly name: string; readonly claims: readonly Claim[] }[]
}

export function ClaimsTable({ claims, run, others }: ClaimsProps) {
  const waits = (claim: Claim) => !run && isMeasured(claim)
  const columns: Column<Claim>[] = [
    { title: 'Claim', cell: ({ claim, note }) => [claim, note && <Hint>{note}</Hint>] },
    { title: 'The paper', cell: ({ paper }) => paper },
    {
      title: run?.content.value.file ? 'Saved run' : 'This device',
      cell: (claim) => (
        <>
          {waits(claim) ? 'Not run yet' : <strong>{claim.here}</strong>}
          <Hint>Rule: {claim.rule}</Hint>
        </>
      ),
    },
    {
      title: 'Verdict',
      cell: (claim) =>
        waits(claim) ? (
          <span class="hint">none yet</span>
        ) : (
          <VerdictBadge verdict={claim.verdict} />
        ),
    },
    ...others.map((other) => ({
      title: other.name,
      cell({ id }: Claim) {
        const claim = other.claims.find((each) => each.id === id)
        return claim && [<VerdictBadge verdict={claim.verdict} />, <Hint>{claim.here}</Hint>]
      },
    })),
  ]
  const measuredFirst = claims.toSorted((a, b) => Number(isMeasured(b)) - Number(isMeasured(a)))
  return (
    <Scroller label="Verdicts">
      <Table look="claims" rows={measuredFirst} columns={columns} />
    </Scroller>
  )
}

export function FiguresTable({ table: { title, columns, rows } }: { table: FindingsTable }) {
  const cells = columns.map((name, i) => ({
    title: name,
    cell: (row: readonly string[]) => row[i],
  }))
  return (
    <>
      <h3 class="card-section">{title}</h3>
      <Scroller label={title}>
        <Table rows={rows} columns={cells} />
      </Scroller>
    </>
  )
}
