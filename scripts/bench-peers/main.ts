/** Compares this library with its peers: npm run bench:peers -- --help */
import { cpus } from 'node:os'
import { Option, program } from 'commander'
import { type Browser, bundleForBrowser, runInBrowser } from '../browser-run.js'
import { timeFirstCall } from './first-call.js'
import { nodePeers } from './node-peers.js'
import type { Timing } from './race.js'
import { runComparison, type Settings } from './run.js'
import { fastest, formatTable, typical } from './table.js'

type Outcome = Awaited<ReturnType<typeof runComparison>>

const options = program
  .name('npm run bench:peers --')
  .addOption(
    new Option('--in <runtime...>', 'where to run')
      .choices(['node', 'chromium', 'firefox'])
      .default(['node', 'chromium']),
  )
  .option('--only <pattern>', "curves to run, 'pool' or 'first call'", '')
  .option('--rounds <count>', 'rounds of one window each', Number, 15)
  .option('--baseline', 'force the baseline back end', false)
  .parse()
  .opts<Settings & { in: ('node' | Browser)[] }>()

async function compareInBrowser(browser: Browser): Promise<Outcome> {
  const scripts = { '/run.js': await bundleForBrowser('scripts/bench-peers/run.ts') }
  const body = `return (await import('/run.js')).runComparison(${JSON.stringify(options)})`
  const outcome = await runInBrowser<Outcome>(browser, scripts, body)
  if (new RegExp(options.only, 'i').test('first call')) {
    outcome.timings.push(...(await timeFirstCall(browser, 9)))
  }
  return outcome
}

const columns = new Map<string, Timing[]>()
for (const runtime of options.in) {
  console.error(`Running in ${runtime}`)
  const { backend, timings } =
    runtime === 'node' ? await runComparison(options, nodePeers) : await compareInBrowser(runtime)
  columns.set(`${runtime === 'node' ? `node ${process.version}` : runtime}, ${backend}`, timings)
}
console.log(`${cpus()[0]?.model}, ${cpus().length} cores

Median of ${options.rounds} rounds:

${formatTable(columns, typical)}

Fastest round of each:

${formatTable(columns, fastest)}

In brackets, a row's time over another's: a peer's over ours; batch and collapsed over our single
derive; SIDH over noble's P-256 derive; one thread over the pool.`)
