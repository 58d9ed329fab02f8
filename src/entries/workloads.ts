export { listWorkloads, loadWorkloads, selectWorkloads } from '../study/workloads/registry.js'
export type {
  ListedWorkload,
  Workload,
  WorkloadEntry,
  WorkloadFamily,
} from '../study/workloads/types.js'
