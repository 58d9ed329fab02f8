import { findWorkload, listWorkloads } from 'curvewatt/workloads'
import { rivalFamily } from './rivals.js'
import { scanFamily } from './stealth-scan.js'

/** Every workload that the page can run. Listing them loads none. */
export const workloads = listWorkloads([rivalFamily, scanFamily])

export const workloadsById = new Map(workloads.map((workload) => [workload.id, workload]))

/** This finds the lab's workloads on two lanes too, which no list holds. */
export const workloadWithId = (id: string) => findWorkload(id, workloads)
