/** Chooses how reports are best shown, from the workloads that they hold. */

import type { Report, Result } from 'curvewatt/measure'
import { describeWorkload, type WorkloadFacts } from 'curvewatt/workloads'

/** Whose code it is, which gives its colour. */
export const tones = {
  ours: 'curvewatt',
  platform: 'Built in',
  script: 'noble',
  broken: 'SIDH, broken in 2022',
}

/** One bar. */
export interface Row {
  readonly id: string
  readonly label: string
  readonly tone: keyof typeof tones
  /** The curve or the KEM. */
  readonly scheme: string
  readonly maker: string
}

export interface RowArrangement {
  /** What one bar stands for. */
  readonly unit: 'operation' | 'shared secret' | 'whole exchange' | 'announcement'
  readonly rows: readonly Row[]
}

const makers: Record<WorkloadFacts['maker'], Pick<Row, 'maker' | 'tone'>> = {
  curvewatt: { maker: 'curvewatt', tone: 'ours' },
  webcrypto: { maker: 'WebCrypto', tone: 'platform' },
  node: { maker: 'node:crypto', tone: 'platform' },
  noble: { maker: 'noble', tone: 'script' },
}

function rowOf(id: string): Row & { job: string } {
  const { scheme, maker, job, isBroken } = describeWorkload(id)
  return { id, label: id, scheme, job, ...makers[maker], ...(isBroken && { tone: 'broken' }) }
}

const byMaker = ({ scheme, maker }: Row) => `${scheme} · ${maker}`

function exchangeLabel(row: Row): string {
  if (row.tone === 'broken') return `SIDH ${row.scheme} (broken in 2022)`
  return row.tone === 'ours' ? row.scheme : byMaker(row)
}

/** Where all workloads do one of these jobs, the job goes into the title and out of the labels. */
const commonJobs = [
  { job: 'exchange', unit: 'whole exchange', labelOf: exchangeLabel },
  { job: 'derive', unit: 'shared secret', labelOf: byMaker },
  { job: 'scan', unit: 'announcement', labelOf: byMaker },
] as const

/** A row for every workload of the reports. */
export function layOut(reports: readonly Report[]): RowArrangement {
  const ids = new Set(reports.flatMap(({ results }) => results.map(({ workload }) => workload)))
  const rows = [...ids].map(rowOf)
  const common = commonJobs.find(({ job }) => rows.every((row) => row.job === job))
  if (!common) return { unit: 'operation', rows }
  return { unit: common.unit, rows: rows.map((row) => ({ ...row, label: common.labelOf(row) })) }
}

export const resultOf = ({ results }: Report, id: string): Result | undefined =>
  results.find(({ workload }) => workload === id)
