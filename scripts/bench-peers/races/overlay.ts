/** Real packages, each bundled with the overlay and without it. */
import { overlayJobs, subjectOf } from '../overlay-jobs.js'
import { type Contestant, type Entrants, once } from '../race.js'

interface JobFile {
  prepare(): Promise<() => unknown>
}

const entrants: Entrants = async ({ wants, bundled }) => {
  const contestants: Contestant[] = []
  for (const { operation, file, recipe } of overlayJobs.filter((job) => wants(subjectOf(job)))) {
    const bundles = recipe
      ? { curvewatt: `${recipe}-plain`, 'overlay alone': `${file}-overlaid` }
      : { curvewatt: `${file}-overlaid` }
    const results = new Set<string>()
    for (const [who, name] of Object.entries({ ...bundles, unchanged: `${file}-plain` })) {
      const job = await (await bundled<JobFile>(name)).prepare()
      results.add(JSON.stringify(await job()))
      contestants.push(once(`${operation}: ${who}`, job))
    }
    if (results.size > 1) throw new Error(`The results of "${operation}" differ.`)
  }
  return contestants
}

export default entrants
