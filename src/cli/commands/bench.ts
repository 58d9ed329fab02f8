import type { Command } from 'commander'
import { yieldToEvents } from '../../measure/run/clock.js'
import { resolveSettings } from '../../measure/run/settings.js'
import { listNodeWorkloads } from '../../node/node-workloads.js'
import { selectWorkloads } from '../../study/workloads/registry.js'
import type { ListedWorkload, Workload } from '../../study/workloads/types.js'
import { codeOf, wrongCall } from '../failure.js'
import {
  addMeasuringOptions,
  type MeasuringOptions,
  type Session,
  withSession,
} from '../measuring.js'
import { print, printWarning } from '../output.js'
import { printReport } from '../print-report.js'
import { showStatus } from '../progress.js'

/** The rounds of the default run at quick effort share this, however many workloads it has. */
const defaultRunSeconds = 15

/** Puts each of the platform's workloads straight after ours that does the same job. */
function besideRivals(entries: readonly ListedWorkload[]): ListedWorkload[] {
  const ids = new Set(entries.map(({ id }) => id))
  return entries
    .filter(({ rivalOf }) => !rivalOf || !ids.has(rivalOf))
    .flatMap((entry) => [entry, ...entries.filter(({ rivalOf }) => rivalOf === entry.id)])
}

/** A workload that the platform lacks is an error if it was named, and is otherwise left out. */
async function load(
  entries: readonly ListedWorkload[],
  patterns: readonly string[],
  { signal }: Session,
) {
  const named = new Set(
    patterns.flatMap((pattern) => {
      const found = selectWorkloads([pattern], entries)
      return found.length === 1 ? found : []
    }),
  )
  const workloads: Record<string, Workload> = {}
  for (const entry of entries) {
    showStatus(`checking ${entry.id}`)
    await yieldToEvents()
    signal.throwIfAborted()
    try {
      workloads[entry.id] = await entry.load()
    } catch (error) {
      if (codeOf(error) !== 'workload-unavailable' || named.has(entry)) throw error
      showStatus('')
      printWarning((error as Error).message)
    }
  }
  return workloads
}

function defaultRunWindow(workloads: number, metered: boolean): { windowSeconds: number } {
  const { rounds, windowSeconds } = resolveSettings({}, metered)
  const share = Math.floor((1000 * defaultRunSeconds) / (rounds * (workloads + 1))) / 1000
  return { windowSeconds: Math.min(windowSeconds, share) }
}

async function bench(patterns: string[], options: MeasuringOptions): Promise<void> {
  const entries = besideRivals(selectWorkloads(patterns, listNodeWorkloads()))
  await withSession(options, async (session) => {
    const { meter, gauge } = session.source
    const isDefaultRun = patterns.length === 0
    if (gauge && isDefaultRun) {
      throw wrongCall(
        'A battery takes minutes for each workload. Name a few, such as P-256/derive.',
      )
    }
    const workloads = await load(entries, patterns, session)
    const quick = isDefaultRun && options.effort === 'quick'
    const defaults = quick ? defaultRunWindow(entries.length, meter !== undefined) : {}
    const report = await session.measure(workloads, { defaults })
    const rivals = entries.flatMap(({ id, rivalOf }) => (rivalOf ? [[id, rivalOf] as const] : []))
    printReport(report, options, new Map(rivals))
    if (!options.json && !options.csv)
      print("Each workload's result was checked before it was timed.")
  })
}

export function registerBench(program: Command): void {
  const command = program
    .command('bench')
    .description('time workloads, each checked first, and give their energy')
    .argument('[workload...]', "ids or patterns, such as P-256/derive or '*/keygen' (see list)")
  addMeasuringOptions(command).action(bench)
}
