import { listWorkloads } from 'curvewatt/workloads'
import { rivalFamily } from './rivals.js'
import { scanFamily } from './stealth-scan.js'

/** Every workload that the page can run. Listing them loads none. */
export const workloads = listWorkloads([rivalFamily, scanFamily])

export const workloadsById = new Map(workloads.map((workload) => [workload.id, workload]))
