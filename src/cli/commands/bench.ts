import { existsSync } from 'node:fs'
import type { Command } from 'commander'
import { listNodeWorkloads } from '../../node/node-workloads.js'
import { serveParent } from '../../node/remote/child-host.js'
import { knownWorkloads, selectWorkloads } from '../../study/workloads/registry.js'
import type { ListedWorkload, WorkloadEntry } from '../../study/workloads/types.js'
import { type DefineOptions, defineOption, workloadsDefinedBy } from '../definitions.js'
import { wrongCall } from '../failure.js'
import { childCommand } from '../loading.js'
import { addMeasuringOptions, type MeasuringOptions } from '../measuring.js'
import { printDefaultRun } from '../print-default-run.js'
import { printReport } from '../print-report.js'
import { withSession } from '../session.js'

type Options = MeasuringOptions & DefineOptions

/** The default run has few workloads, and so time for more rounds than quick effort gives others. */
const defaultRunRounds = 15

/** Puts each of the platform's workloads straight after ours that does the same job. */
function besideRivals(entries: readonly ListedWorkload[]): ListedWorkload[] {
  const ids = new Set(entries.map(({ id }) => id))
  return entries
    .filter(({ rivalOf }) => !rivalOf || !ids.has(rivalOf))
    .flatMap((entry) => [entry, ...entries.filter(({ rivalOf }) => rivalOf === entry.id)])
}

/** No workload's id starts like a path or ends like a script. */
const isModule = (word: string) => /^(\.{0,2}[\\/]|[a-z]:[\\/])|\.[cm]?[jt]sx?$/i.test(word)

function checkModule(path: string): void {
  if (!existsSync(path)) throw wrongCall(`${path}: There is no such file.`)
}

/** The workloads that the patterns name, less those that need Node if they are for a browser. */
async function select(patterns: readonly string[], options: Options): Promise<ListedWorkload[]> {
  const defined = await workloadsDefinedBy(options, patterns)
  if (patterns.length === 0 && defined[0]) {
    throw wrongCall(`Name what to time, such as ${defined[0].id}. With --define, list shows all.`)
  }
  const inNode = [...listNodeWorkloads(), ...defined]
  if (!options.browser) return selectWorkloads(patterns, inNode)
  const inBrowsers = new Set([...knownWorkloads(), ...defined].map(({ id }) => id))
  const runsThere = ({ id }: ListedWorkload) => inBrowsers.has(id)
  const hopeless = patterns.find((pattern) => !selectWorkloads([pattern], inNode).some(runsThere))
  if (hopeless) throw wrongCall(`${hopeless} runs only in Node. A browser's own is /webcrypto.`)
  // What Node lacks, the browser may have. Only loading a workload there can tell.
  const untested = inNode.map((entry) => ({ ...entry, isAvailable: undefined }))
  return selectWorkloads(patterns, untested).filter(runsThere)
}

/** A workload that the platform lacks is an error if it was named, and is otherwise left out. */
function unlessNamed(patterns: readonly string[], entries: readonly ListedWorkload[]) {
  const named = new Set<WorkloadEntry>(
    patterns.flatMap((pattern) => {
      const found = selectWorkloads([pattern], entries)
      return found.length === 1 ? found : []
    }),
  )
  return (entry: WorkloadEntry) => !named.has(entry)
}

async function bench(words: string[], options: Options): Promise<void> {
  const modules = [...new Set(words.filter(isModule))]
  const patterns = words.filter((word) => !isModule(word))
  modules.forEach(checkModule)
  const isDefaultRun = words.length === 0
  const entries =
    isDefaultRun || patterns.length > 0 || options.define
      ? besideRivals(await select(patterns, options))
      : []
  await withSession(options, async (session) => {
    const { meter, gauge } = session.source
    if (gauge && isDefaultRun) {
      throw wrongCall(
        'A battery takes minutes for each workload. Name a few, such as P-256/derive.',
      )
    }
    const quick = isDefaultRun && options.effort === 'quick'
    const defaults = quick && !meter ? { rounds: defaultRunRounds } : {}
    const isOptional = unlessNamed(patterns, entries)
    const report = await session.measure({ entries, modules, isOptional }, defaults)
    if (isDefaultRun && !options.json && !options.csv) return printDefaultRun(report)
    const whose = modules.length > 0 ? 'built-in workload' : 'workload'
    const checked = `Each ${whose}'s result was checked before it was timed.`
    printReport(report, options, entries.length > 0 ? checked : undefined)
  })
}

export function registerBench(program: Command): void {
  const command = program
    .command('bench')
    .description('time workloads or tasks of your own, and give their energy')
    .argument(
      '[workload...]',
      "ids or patterns, such as P-256/derive or '*/keygen' (see list), or a module, such as ./tasks.mjs",
    )
  addMeasuringOptions(command).addOption(defineOption()).action(bench)
  program.command(childCommand, { hidden: true }).action(serveParent)
}
