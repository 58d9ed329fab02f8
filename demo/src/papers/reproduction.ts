/** The file of `curvewatt reproduce --json`. Only its reports are read: verdicts are judged afresh. */

import { readReport } from 'curvewatt/measure'
import { getPaper, type Paper, papers } from 'curvewatt/papers'
import { newId } from '../list/entry.js'
import { type Run, runs } from '../list/run.js'
import { attempt } from '../ui/attempt.js'

const format = 'curvewatt-reproduction/1'

export function shortName({ authors }: Paper): string {
  const [first, second, third] = authors.map((name) => name.split(' ').at(-1))
  return second ? `${first} and ${third ? 'others' : second}` : (first ?? '')
}

/** Each paper's run. The one that was on screen when the file was saved comes first. */
export function readReproduction(json: string) {
  const { value: saved, problem } = attempt(() => JSON.parse(json))
  if (problem) throw new Error(`This reproduction is not whole JSON (${problem}).`)
  if (saved.format !== format || !Array.isArray(saved.papers) || saved.papers.length === 0) {
    throw new Error(`This version reads a list of one or more papers in ${format}.`)
  }
  const reproduction = newId()
  const read = (saved.papers as ({ id?: string; report?: unknown } | null)[]).map((each) => {
    const paper = getPaper(String(each?.id))
    const report = readReport(JSON.stringify(each?.report ?? null))
    return { title: shortName(paper), report, paper: { id: paper.id, reproduction } }
  })
  const isShown = ({ paper }: (typeof read)[number]) => Number(paper.id === saved.shown)
  return read.sort((a, b) => isShown(b) - isShown(a))
}

/** A paper's run, with the papers that were run or opened with it and no others. */
export async function reproductionOf(run: Run): Promise<object> {
  const own = run.content.value.paper
  const fellows = runs.value.filter(
    ({ content }) => content.value.paper?.reproduction === own?.reproduction,
  )
  const judged = await Promise.all(
    papers.flatMap(({ id, authors, title, platform, experiment }) =>
      fellows
        .filter(({ content }) => content.value.paper?.id === id)
        .map(async ({ report: { value: report } }) => {
          const findings = await getPaper(id).judge(report)
          return { id, authors, title, platform, experiment, ...findings, report }
        }),
    ),
  )
  const complete = judged.every(({ report }) => report.complete)
  return { format, complete, shown: own?.id, papers: judged }
}
