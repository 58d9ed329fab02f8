/** Gets what a command will measure ready to run: on this thread, in a child or in a browser. */

import { realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { yieldToEvents } from '../measure/clock.js'
import type { Report } from '../measure/report/report.js'
import { type Runner, runnersFor } from '../measure/run/runner.js'
import type { BrowserName } from '../node/browser/find.js'
import { startBrowserHost } from '../node/remote/browser-host.js'
import { startChildHost } from '../node/remote/child-host.js'
import type { Host } from '../node/remote/host.js'
import { PageFiles } from '../node/remote/page-files.js'
import type { RemoteTasks } from '../node/remote/remote-tasks.js'
import { definitionsOf, loadWithDefinitions } from '../study/workloads/defined.js'
import type { WorkloadEntry } from '../study/workloads/types.js'
import { codeOf, wrongCall } from './failure.js'
import { printWarning } from './output.js'
import { showStatus } from './progress.js'

/** The hidden command with which this program runs tasks for its parent. */
export const childCommand = 'run-tasks-for-parent'

/** What to measure. */
export interface Plan {
  readonly entries: readonly WorkloadEntry[]
  /** The paper whose workloads the entries are, if any. */
  readonly paper?: string
  /** Paths of the user's task modules. */
  readonly modules?: readonly string[]
  /** Whether the run may go on without this entry, on a platform that lacks it. */
  readonly isOptional?: (entry: WorkloadEntry) => boolean
  /** Leads the progress line. */
  readonly label?: string
}

export function hostStarter(browser: BrowserName | undefined): () => Host | Promise<Host> {
  const command = realpathSync(process.argv[1] as string)
  if (!browser) return () => startChildHost([command, childCommand])
  const files = new PageFiles(join(dirname(command), '..', 'esm'))
  return () => startBrowserHost(browser, files)
}

/** Loads and checks everything, in `remote` if there is one. Modules need one. */
export async function loadPlan(
  { entries, paper, modules = [], isOptional, label }: Plan,
  remote: RemoteTasks | undefined,
  signal: AbortSignal,
): Promise<{ runners: Runner[]; machine: Report['machine'] }> {
  const status = (text: string) => showStatus(label ? `${label}  ${text}` : text)
  status('starting')
  const machine = (await remote?.start()) ?? {}
  const runners = new Map<string, Runner>()
  const add = (loaded: readonly Runner[] = []) => {
    for (const runner of loaded) {
      if (runners.has(runner.name)) {
        throw wrongCall(`Two workloads are named ${JSON.stringify(runner.name)}. Rename your task.`)
      }
      runners.set(runner.name, runner)
    }
  }

  for (const module of modules) {
    status(`loading ${module}`)
    add(await remote?.load({ module }))
  }
  const lacking = new Set<string>()
  for (const entry of entries) {
    const { id } = entry
    status(`checking ${id}`)
    await yieldToEvents()
    signal.throwIfAborted()
    try {
      add(
        remote
          ? await remote.load({ id, paper, definitions: definitionsOf(entry) })
          : runnersFor({ [id]: await loadWithDefinitions(entry) }),
      )
    } catch (error) {
      const isLastHope = runners.size === 0 && entry === entries.at(-1)
      if (codeOf(error) !== 'workload-unavailable' || !isOptional?.(entry) || isLastHope)
        throw error
      lacking.add((error as Error).message)
    }
  }
  showStatus('')
  for (const message of lacking) printWarning(message)
  return { runners: [...runners.values()], machine }
}
