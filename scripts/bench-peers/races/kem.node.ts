/** The ML-KEM of node:crypto, in the versions of Node that have it. */
import { ml_kem512, ml_kem768, ml_kem1024 } from '../../../src/entries/ml-kem.js'
import { nodeKem } from '../../../src/node/node-kem-workloads.js'
import { kemContestants, platformSteps } from '../kem-contestants.js'
import type { Entrants } from '../race.js'

const entrants: Entrants = async ({ wants }) => {
  const wanted = [ml_kem512, ml_kem768, ml_kem1024].filter(({ name }) => wants(name))
  const contestants = wanted.map(async (kem) =>
    kemContestants(kem, { 'node:crypto': await platformSteps(nodeKem(kem.name)) }),
  )
  return (await Promise.all(contestants)).flat()
}

export default entrants
