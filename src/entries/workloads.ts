export { describeWorkload, type WorkloadFacts } from '../study/workloads/describe.js'
export { labFamilyOf } from '../study/workloads/lab.js'
export {
  findWorkload,
  listWorkloads,
  loadWorkloads,
  selectWorkloads,
} from '../study/workloads/registry.js'
export { listSchemes, loadCurve, loadKem, type Scheme } from '../study/workloads/schemes.js'
export type {
  ListedWorkload,
  Workload,
  WorkloadEntry,
  WorkloadFamily,
} from '../study/workloads/types.js'
