/** For the worker to fetch. Fetching all of `curvewatt/papers` would bring the Papers view along. */

import { getPaper } from 'curvewatt/papers'

export const workloadsOfPaper = (id: string) => getPaper(id).workloads()
