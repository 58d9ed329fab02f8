/** Loads and runs tasks at the command's request, in a child process or in a page. */

import { codedError } from '../../errors.js'
import { timerStepSeconds } from '../../measure/clock.js'
import { type Runner, runnersFor, type Tasks } from '../../measure/run/runner.js'
import { type Defined, mergeDefined, readDefinition } from '../lab/formula/definition-text.js'
import { getPaper } from '../papers/all.js'
import { definedWorkloads, loadWithDefinitions } from '../workloads/defined.js'
import { findWorkload } from '../workloads/registry.js'
import type { WorkloadEntry } from '../workloads/types.js'
import type { Answers, LoadedTask, Reply, Request, WorkloadSource } from './protocol.js'

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error))

async function importTasks(url: string): Promise<Tasks> {
  const loaded: { default?: unknown } = await import(/* @vite-ignore */ url).catch((cause) => {
    throw codedError('module-failed', `It cannot be loaded: ${messageOf(cause)}`)
  })
  const tasks = await loaded.default
  if (typeof tasks === 'object' && tasks !== null && !Array.isArray(tasks)) return tasks as Tasks
  throw codedError(
    'bad-workload',
    'Its default export must hold tasks by name, as in: export default { sort: () => list.toSorted() }',
  )
}

/** A function that answers requests, and never rejects. `listed` are this platform's workloads. */
export function taskHost(listed: readonly WorkloadEntry[]): (request: Request) => Promise<Reply> {
  const runners = new Map<string, Runner>()

  const defined = new Map<string, Defined>()

  function entriesOf({ paper, definitions }: WorkloadSource): readonly WorkloadEntry[] {
    if (!definitions) return paper ? getPaper(paper).workloads() : listed
    // Many workloads share a curve, and validating one takes a while.
    for (const text of definitions) if (!defined.has(text)) defined.set(text, readDefinition(text))
    return definedWorkloads(mergeDefined(definitions.map((text) => defined.get(text) as Defined)))
  }

  function keep(tasks: Tasks): LoadedTask[] {
    return runnersFor(tasks).map((runner) => {
      runners.set(runner.name, runner)
      return { name: runner.name, details: runner.details }
    })
  }

  // The command names only what it has listed, or has been told is loaded.
  async function answer(request: Request): Promise<Answers[Request['kind']]> {
    switch (request.kind) {
      case 'workload': {
        const entry = findWorkload(request.id, entriesOf(request)) as WorkloadEntry
        return keep({ [entry.id]: await loadWithDefinitions(entry) })
      }
      case 'module':
        return keep(await importTasks(request.url))
      case 'describe':
        return { userAgent: globalThis.navigator?.userAgent, timerStepSeconds: timerStepSeconds() }
      case 'warm-up':
        await (runners.get(request.name) as Runner).warmUp(request.seconds, {})
        return null
      case 'window':
        return (runners.get(request.name) as Runner).window(request.seconds, {})
    }
  }

  return (request) =>
    answer(request).then(
      (answer) => ({ answer }),
      (error) => {
        const code = typeof error?.code === 'string' ? error.code : 'workload-failed'
        return { failure: { code, message: messageOf(error) } }
      },
    )
}
