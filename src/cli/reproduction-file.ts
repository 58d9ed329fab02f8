/** The file that `reproduce --json` prints. */

import * as v from 'valibot'
import { checkReport, invalidReport } from '../measure/report/read-report.js'
import { checked, flag, listOf, oneOf, shape, text } from '../measure/report/schema.js'
import { verdictMeanings } from '../study/papers/rules.js'
import type { Verdict } from '../study/papers/types.js'
import type { Reproduction } from './print-findings.js'

export const reproductionFormat = 'curvewatt-reproduction/1'

export interface SavedReproduction {
  readonly complete: boolean
  readonly reproductions: readonly Reproduction[]
}

export function reproductionToJson({ complete, reproductions }: SavedReproduction): object {
  const papers = reproductions.map(({ paper, claims, tables, report }) => {
    const { id, authors, title, platform, experiment } = paper
    return { id, authors, title, platform, experiment, claims, tables, report }
  })
  return { format: reproductionFormat, complete, papers }
}

const claim = shape({
  id: text,
  claim: text,
  paper: text,
  here: text,
  verdict: oneOf(Object.keys(verdictMeanings) as Verdict[]),
  rule: text,
  evidence: text,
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
  papers: v.pipe(listOf(paper), v.nonEmpty('a list of one paper or more')),
})

/** Checks a parsed file. The verdicts are those that were saved: nothing is judged again. */
export function checkReproduction(saved: unknown): SavedReproduction {
  const { complete, papers } = checked(file, saved, '', invalidReport)
  const reproductions = papers.map(({ claims, tables, report, ...paper }, i) => ({
    paper,
    claims,
    tables,
    report: checkReport(report, `papers[${i}].report`),
  }))
  return { complete, reproductions }
}
