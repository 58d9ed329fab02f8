import type { Command } from 'commander'
import { listNodeWorkloads } from '../../node/node-workloads.js'
import { selectWorkloads } from '../../workloads/registry.js'
import { formatTable, print, printJson } from '../output.js'

function list(patterns: string[], { json }: { json?: boolean }): void {
  const all = listNodeWorkloads()
  const workloads = (patterns.length > 0 ? selectWorkloads(patterns, all) : all).map(
    ({ id, family, description, inDefaultRun = false }) => ({
      id,
      family,
      description,
      inDefaultRun,
    }),
  )
  if (json) printJson({ workloads })
  else {
    print(
      formatTable(workloads, [
        { title: 'Workload', cell: ({ id }) => id },
        { title: 'Family', cell: ({ family }) => family },
        { title: 'Default', cell: ({ inDefaultRun }) => (inDefaultRun ? 'yes' : undefined) },
        { title: 'One operation', cell: ({ description }) => description },
      ]),
    )
  }
}

export function registerList(program: Command): void {
  program
    .command('list')
    .description('list the workloads that bench can run')
    .argument('[pattern...]', 'list only those that match')
    .option('--json', 'print JSON alone')
    .action(list)
}
