/** The ML-KEM of node:crypto, in the versions of Node that have it. */
import { ml_kem768 } from '../../../src/entries/ml-kem.js'
import { nodeKem } from '../../../src/node/node-kem-workloads.js'
import { kemContestants, platformSteps } from '../kem-contestants.js'
import type { Entrants } from '../race.js'

const entrants: Entrants = async ({ wants }) =>
  wants(ml_kem768.name)
    ? kemContestants(ml_kem768, { 'node:crypto': await platformSteps(nodeKem(ml_kem768.name)) })
    : []

export default entrants
