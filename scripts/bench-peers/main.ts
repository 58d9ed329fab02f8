/** Compares this library with its peers: npm run bench:peers -- --help */
import { spawnSync } from 'node:child_process'
import { cpus } from 'node:os'
import { pathToFileURL } from 'node:url'
import { InvalidArgumentError, Option, program } from 'commander'
import { findCurveName } from '../../src/catalog/names.js'
import { wholeNumber } from '../../src/cli/options.js'
import { type Browser, bundleForBrowser, runInBrowser } from '../browser-run.js'
import { timeFirstCall } from './first-call.js'
import { bundleJobs } from './overlay-bundles.js'
import { writeProgram } from './program.js'
import type { Timing } from './race.js'
import type { runComparison, Settings } from './run.js'
import { fastest, formatTable, typical } from './table.js'

type Outcome = Awaited<ReturnType<typeof runComparison>>

function commitOf(revision: string): string {
  const { status, stdout } = spawnSync('git', ['rev-parse', '--verify', `${revision}^{commit}`])
  if (status !== 0) throw new InvalidArgumentError('This clone has no such commit.')
  return String(stdout).trim()
}

const options = program
  .name('npm run bench:peers --')
  .addOption(
    new Option('--in <runtime...>', 'where to run')
      .choices(['node', 'chromium', 'firefox'])
      .default(['node', 'chromium']),
  )
  .option(
    '--only <pattern>',
    "subjects to run: names of curves or KEMs, 'pool', 'overlay', 'first call' and more",
    (text) => {
      const curve = findCurveName(text)
      return curve ? `^${curve.name}$` : text
    },
    '',
  )
  .option('--rounds <count>', 'rounds of one window each', wholeNumber(1), 45)
  .option('--baseline', 'force the baseline back end', false)
  .option('--against <commit>', 'also race this commit of the package', commitOf)
  .parse()
  .opts<Settings & { in: ('node' | Browser)[]; against?: string }>()

const bundles = await bundleJobs(new RegExp(options.only, 'i'))

async function compareInBrowser(browser: Browser): Promise<Outcome> {
  const scripts = {
    '/run.js': await bundleForBrowser(await writeProgram('browser', options.against, bundles)),
  }
  const body = `return (await import('/run.js')).run(${JSON.stringify(options)})`
  const outcome = await runInBrowser<Outcome>(browser, scripts, body)
  if (new RegExp(options.only, 'i').test('first call')) {
    outcome.timings.push(...(await timeFirstCall(browser, 9)))
  }
  return outcome
}

async function compareInNode(): Promise<Outcome> {
  return (
    await import(pathToFileURL(await writeProgram('node', options.against, bundles)).href)
  ).run(options)
}

const columns = new Map<string, Timing[]>()
for (const runtime of options.in) {
  console.error(`Running in ${runtime}`)
  const { backend, timings } =
    runtime === 'node' ? await compareInNode() : await compareInBrowser(runtime)
  columns.set(`${runtime === 'node' ? `node ${process.version}` : runtime}, ${backend}`, timings)
}
console.log(`${cpus()[0]?.model}, ${cpus().length} cores

Median of ${options.rounds} rounds:

${formatTable(columns, typical)}

Fastest round of each:

${formatTable(columns, fastest)}

In brackets, a row's time over another's. A peer or the earlier commit is set against ours; our own
variants against our single derive; SIDH against noble's P-256 derive; one thread against the pool.`)
