import type { Command } from 'commander'
import { listNodeWorkloads } from '../../node/node-workloads.js'
import { defaultRunOf } from '../../study/workloads/default-run.js'
import { isAvailable, selectWorkloads } from '../../study/workloads/registry.js'
import { type DefineOptions, defineOption, workloadsDefinedBy } from '../definitions.js'
import { wrongCall } from '../failure.js'
import { formatTable, print, printJson, terminalWidth, wrap } from '../output.js'

async function list(patterns: string[], options: DefineOptions & { json?: boolean }) {
  // Node would warn that each KEM is experimental, merely for being asked whether it has it.
  process.removeAllListeners('warning')
  const all = [...listNodeWorkloads(), ...(await workloadsDefinedBy(options, patterns))]
  const matching = patterns.length > 0 ? selectWorkloads(patterns, all) : all.filter(isAvailable)
  const lacking = matching.find((entry) => !isAvailable(entry))
  if (lacking) {
    throw wrongCall(`This Node cannot run ${lacking.id}. A browser may: give bench a --browser.`)
  }
  const byDefault = new Set(defaultRunOf(listNodeWorkloads()).map(({ id }) => id))
  const workloads = matching.map(({ id, family, description }) => ({
    id,
    family,
    description,
    inDefaultRun: byDefault.has(id),
  }))
  if (options.json) {
    printJson({ workloads })
    return
  }
  const table = formatTable(
    workloads,
    [
      { title: 'Workload', cell: ({ id }) => id },
      { title: 'Family', cell: ({ family }) => family },
      { title: 'Default', cell: ({ inDefaultRun }) => (inDefaultRun ? 'yes' : undefined) },
      { title: 'One operation', cell: ({ description }) => description },
    ],
    Number.POSITIVE_INFINITY,
  )
  const width = terminalWidth()
  if (table.split('\n').every((line) => line.length <= width)) {
    print(table)
    return
  }
  // Split into two tables, an id and its description could be a thousand lines apart.
  const entries = workloads.map(({ id, family, description, inDefaultRun }) => {
    const heading = `${id} (${family}${inDefaultRun ? ', default' : ''})`
    return `${heading}\n${wrap(description, '    ', width)}`
  })
  print(entries.join('\n'))
}

export function registerList(program: Command): void {
  program
    .command('list')
    .description('list the workloads that bench can run')
    .argument('[pattern...]', 'list only those that match')
    .option('--json', 'print JSON alone')
    .addOption(defineOption())
    .action(list)
}
