/** Workloads for the papers: the package's own by id, and the lab's on a paper's own inputs. */
import type { Point } from '../lab/curves/types.js'
import { selectWorkloads } from '../workloads/registry.js'
import { checkResult } from '../workloads/support.js'
import type { WorkloadEntry } from '../workloads/types.js'

/** The lab holds the modules of all its curves, so it is fetched only when a paper needs it. */
export const loadLab = () => import('./lab-parts.js')

export type Lab = Awaited<ReturnType<typeof loadLab>>

export const registered = (ids: readonly string[]): WorkloadEntry[] => selectWorkloads(ids)

interface Multiplication {
  readonly id: string
  readonly variant: string
  readonly description: string
  /** The scalars are taken in turn, and not reduced. The point defaults to the generator. */
  inputs(lab: Lab): { scalars: readonly bigint[]; point?: Point }
}

/** A variant on chosen inputs, checked against other formulas with another algorithm. */
export function multiplication({
  id,
  variant,
  description,
  inputs,
}: Multiplication): WorkloadEntry {
  return {
    id,
    description,
    async load() {
      const lab = await loadLab()
      const timed = lab.getVariant(variant)
      const others = timed.coordinates === 'affine' ? 'projective' : 'affine'
      const check = lab.getVariant(`${timed.curve}/${others}/window4/safegcd`)
      const { scalars, point } = inputs(lab)
      const right = scalars.every((k) => {
        const [got, wanted] = [timed.multiply(k, point), check.multiply(k, point)]
        return got !== null && got.x === wanted?.x && got.y === wanted.y
      })
      checkResult(right, `${id} gave a wrong point`)
      const { run, operations, counts } = timed.workload(scalars, point)
      const { mul, sqr, mulConstant, inv } = counts
      return { run, operations, counts: { mul, sqr, mulConstant, inv } }
    },
  }
}
