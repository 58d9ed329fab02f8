/** The file of `curvewatt reproduce --json`, which the demo saves and opens too. */

import * as v from 'valibot'
import type { FileContent } from '../../measure/file-content.js'
import {
  checkReport,
  invalidReport,
  parseSaved,
  requireFormat,
} from '../../measure/report/read-report.js'
import type { Report } from '../../measure/report/report.js'
import {
  checked,
  estimateSchema,
  flag,
  listOf,
  oneOf,
  shape,
  text,
} from '../../measure/report/schema.js'
import { assertOptions, wholeNumber } from '../../options.js'
import { verdictMeanings } from './rules.js'
import type { Claim, FindingsTable, Paper, Verdict } from './types.js'

export const reproductionFormat = 'curvewatt-reproduction/1'

/** A saved claim may come from a version with other kinds of evidence. */
export type SavedClaim = Omit<Claim, 'evidence'> & { readonly evidence: string }

/** A paper's run, with the findings that it was given. */
export interface ReproducedPaper
  extends Pick<Paper, 'authors' | 'title' | 'platform' | 'experiment'> {
  /** A saved one may be of a paper that this version lacks. */
  readonly id: string
  readonly claims: readonly SavedClaim[]
  readonly tables: readonly FindingsTable[]
  readonly report: Report
}

/** Plain data, which `JSON.stringify` saves. */
export interface Reproduction {
  readonly format: typeof reproductionFormat
  /** Whether every paper that was planned ran to its end. */
  readonly complete: boolean
  /** The id of the paper that the demo had on screen. */
  readonly shown?: string
  readonly papers: readonly ReproducedPaper[]
}

export interface ReproductionOptions {
  /** How many papers were to be run. Default: those that are given. */
  readonly planned?: number
  readonly shown?: string
}

/** Judges a report of the paper's workloads. */
export async function reproducePaper(paper: Paper, report: Report): Promise<ReproducedPaper> {
  const { id, authors, title, platform, experiment } = paper
  return { id, authors, title, platform, experiment, ...(await paper.judge(report)), report }
}

export function makeReproduction(
  papers: readonly ReproducedPaper[],
  options: ReproductionOptions = {},
): Reproduction {
  assertOptions(options, ['planned', 'shown'])
  const { planned = papers.length, shown } = options
  const complete =
    papers.length >= wholeNumber('planned', planned, 1) &&
    papers.every(({ report }) => report.complete)
  return { format: reproductionFormat, complete, ...(shown && { shown }), papers }
}

const claim = shape({
  id: text,
  claim: text,
  paper: text,
  here: text,
  verdict: oneOf(Object.keys(verdictMeanings) as Verdict[]),
  rule: text,
  evidence: text,
  figures: v.optional(listOf(v.nullable(estimateSchema)), []),
  note: v.optional(text),
})

const paper = shape({
  id: text,
  authors: listOf(text),
  title: text,
  platform: text,
  experiment: text,
  claims: listOf(claim),
  tables: listOf(shape({ title: text, columns: listOf(text), rows: listOf(listOf(text)) })),
  report: v.unknown(),
})

const file = shape({
  complete: flag,
  shown: v.optional(text),
  papers: v.pipe(listOf(paper), v.nonEmpty('a list of one paper or more')),
})

/** As {@link readReproduction}, for a file that is already parsed. */
export function checkReproduction(saved: unknown): Reproduction {
  requireFormat(saved, reproductionFormat)
  const { papers, ...head } = checked(file, saved, '', invalidReport)
  return {
    format: reproductionFormat,
    ...head,
    papers: papers.map((each, i) => ({
      ...each,
      report: checkReport(each.report, `papers[${i}].report`),
    })),
  }
}

/** Reads a saved reproduction, with every field checked. Its verdicts stand: nothing is judged again. */
export function readReproduction(content: FileContent): Reproduction {
  return checkReproduction(parseSaved(content))
}
