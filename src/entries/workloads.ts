export { listWorkloads, loadWorkloads, selectWorkloads } from '../workloads/registry.js'
export type { ListedWorkload, Workload, WorkloadEntry, WorkloadFamily } from '../workloads/types.js'
