/** Loads and runs tasks at the command's request, in a child process or in a page. */

import { codedError } from '../../errors.js'
import { timerStepSeconds } from '../../measure/clock.js'
import { type Runner, runnersFor, type Tasks } from '../../measure/run/runner.js'
import { getPaper } from '../papers/all.js'
import { findWorkload } from '../workloads/registry.js'
import type { WorkloadEntry } from '../workloads/types.js'
import type { Answers, LoadedTask, Reply, Request } from './protocol.js'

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
        const entries = request.paper ? getPaper(request.paper).workloads() : listed
        const entry = findWorkload(request.id, entries) as WorkloadEntry
        return keep({ [entry.id]: await entry.load() })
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
