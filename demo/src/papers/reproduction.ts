/** Papers' runs to and from the file of `curvewatt reproduce --json`. */

import {
  getPaper,
  makeReproduction,
  type Paper,
  papers,
  type ReproducedPaper,
  type Reproduction,
  readReproduction,
  reproducePaper,
} from 'curvewatt/papers'
import { newId } from '../list/entry.js'
import { type PaperPlace, type Run, runs } from '../list/run.js'

export function shortName({ authors }: Pick<Paper, 'authors'>): string {
  const [first, second, third] = authors.map((name) => name.split(' ').at(-1))
  return second ? `${first} and ${third ? 'others' : second}` : (first ?? '')
}

/** Each paper's run in a file. The one that was on screen when the file was saved comes first. */
export function papersIn(bytes: Uint8Array) {
  const { papers: found, complete, shown } = readReproduction(bytes)
  const shared = { reproduction: newId(), planned: found.length, isCutShort: !complete }
  return found
    .toSorted((a, b) => Number(b.id === shown) - Number(a.id === shown))
    .map(({ report, ...saved }) => {
      // This refuses a paper that the page has no place for.
      const paper = getPaper(saved.id)
      return { title: shortName(paper), report, paper: { id: paper.id, ...shared, saved } }
    })
}

/** A file's verdicts stand until the visitor gives its report a trace or other assumptions. */
export function savedFindingsOf(run: Run): PaperPlace['saved'] {
  const { report, paper } = run.content.value
  return run.report.value === report ? paper?.saved : undefined
}

export async function findingsOf(paper: Paper, run: Run): Promise<Omit<ReproducedPaper, 'report'>> {
  return savedFindingsOf(run) ?? reproducePaper(paper, run.report.value)
}

/** A paper's run, with the papers that were run or opened with it and no others. */
export async function reproductionOf(run: Run): Promise<Reproduction> {
  const { id: shown, reproduction, planned, isCutShort } = run.content.value.paper as PaperPlace
  const fellows = runs.value.filter(
    ({ content }) => content.value.paper?.reproduction === reproduction,
  )
  const judged = papers.flatMap((paper) =>
    fellows
      .filter(({ content }) => content.value.paper?.id === paper.id)
      .map(async (each) => ({ ...(await findingsOf(paper, each)), report: each.namedReport })),
  )
  const made = makeReproduction(await Promise.all(judged), { planned, shown })
  return isCutShort ? { ...made, complete: false } : made
}
