/** Chooses how reports are best shown, from the workloads that they hold. */

import type { Report, Result } from 'curvewatt/measure'
import type { KeyItem } from '../ui/parts.js'
import { summed } from '../workloads/whole-exchanges.js'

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

export interface Layout {
  /** What one bar stands for. */
  readonly unit: 'operation' | 'shared secret' | 'whole exchange' | 'announcement'
  readonly rows: readonly Row[]
}

/** More would make a canvas taller than a phone can hold. The table has them all. */
export const mostBars = 50

const rivals = new Map([
  ['webcrypto', 'WebCrypto'],
  ['node', 'node:crypto'],
  ['noble', 'noble'],
])

export const isSidh = (scheme: string) => scheme === 'p503' || scheme === 'p751'

/** A row under its id, with the job that the id names after its scheme and its maker. */
function parse(id: string): Row & { job: string } {
  const [scheme = '', ...rest] = id.split('/')
  const rival = rivals.get(rest[0] ?? '')
  const own = isSidh(scheme) ? 'broken' : 'ours'
  const tone = rival === 'noble' ? 'script' : rival ? 'platform' : own
  const job = rest.slice(rival ? 1 : 0).join('/')
  return { id, label: id, tone, scheme, maker: rival ?? 'curvewatt', job }
}

function exchangeLabel({ scheme, maker, tone }: Row): string {
  if (tone === 'broken') return `SIDH ${scheme} (broken in 2022)`
  return tone === 'ours' ? scheme : `${scheme} · ${maker}`
}

export function layOut(reports: readonly Report[]): Layout {
  const ids = new Set(reports.flatMap(({ results }) => results.map(({ workload }) => workload)))
  const rows = [...ids].map(parse)
  const allDo = (wanted: string) => rows.every(({ job }) => job === wanted)
  const labelled = (some: readonly Row[], label: (row: Row) => string) =>
    some.map((row) => ({ ...row, label: label(row) }))
  const byMaker = labelled(rows, ({ scheme, maker }) => `${scheme} · ${maker}`)

  const sums = rows.filter(({ job }) => job === summed)
  const onlySums = sums.length > 0 && !rows.some(({ job }) => job === 'exchange')
  if (onlySums || allDo('exchange')) {
    return { unit: 'whole exchange', rows: labelled(onlySums ? sums : rows, exchangeLabel) }
  }
  if (allDo('derive')) return { unit: 'shared secret', rows: byMaker }
  return allDo('scan') ? { unit: 'announcement', rows: byMaker } : { unit: 'operation', rows }
}

export const resultOf = ({ results }: Report, id: string): Result | undefined =>
  results.find(({ workload }) => workload === id)

/** The colours of these rows, where there is more than one. */
export function toneKey(rows: readonly Row[]): KeyItem[] {
  const used = [...new Set(rows.map(({ tone }) => tone))]
  return used.length > 1 ? used.map((tone) => ({ label: tones[tone], fill: `var(--${tone})` })) : []
}
