/** Compares this library with its peers: npm run bench:peers -- --help */
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { InvalidArgumentError, Option, program } from 'commander'
import { findCurveName } from '../../src/catalog/names.js'
import { wholeNumber } from '../../src/cli/options.js'
import { stopOnSignals } from '../../src/cli/stopping.js'
import { readReport } from '../../src/measure/report/read-report.js'
import type { Report } from '../../src/measure/report/report.js'
import { type Engine, engines, measureFirstCall, measureIn, type Plan } from './engine.js'
import { cache } from './folders.js'
import { manualTables } from './manual-tables.js'
import { buildAddons } from './native/addons.js'
import { bundleJobs } from './overlay-bundles.js'
import { describeRun, everyRow, gains } from './tables.js'

/** The others take long, and run only when they are named. */
const USUAL_SUBJECTS = '^(?!overlay|lab|first call)'

const git = (...args: string[]) => spawnSync('git', args, { encoding: 'utf8' }).stdout?.trim() ?? ''

function commitOf(revision: string): string {
  const commit = git('rev-parse', '--quiet', '--verify', `${revision}^{commit}`)
  if (!commit) throw new InvalidArgumentError('This clone has no such commit.')
  return commit
}

function patternOf(text: string): string {
  const curve = findCurveName(text)
  try {
    return new RegExp(curve ? `^${curve.name}$` : text).source
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message)
  }
}

const options = program
  .name('npm run bench:peers --')
  .addOption(new Option('--in <engine...>', 'where to run').choices(engines).default(engines))
  .option(
    '--only <pattern>',
    "subjects: names of curves or KEMs, 'SIDH', 'Schnorr', 'ECDSA', 'jobs' or 'pool', and 'overlay', 'lab' or 'first call', which run only when named",
    patternOf,
  )
  .option('--processes <count>', 'fresh processes or browsers', wholeNumber(2), 6)
  .option('--rounds <count>', 'rounds in each process', wholeNumber(1), 6)
  .option('--baseline', 'force the baseline back end', false)
  .option('--against <commit>', 'also race this commit of the package', commitOf)
  .option('--saved', "measure nothing: print the last whole runs, and the manual's tables")
  .parse()
  .opts<
    Pick<Plan, 'processes' | 'rounds' | 'baseline' | 'against'> & {
      in: Engine[]
      only?: string
      saved?: true
    }
  >()

const isWhole = options.only === undefined && !options.baseline

/** A part of a run has a file of its own, so that it never replaces a whole one. */
const pathOf = (name: string) => join(cache, `${name}${isWhole ? '' : '-part'}.json`)

/** Gives the paths of the reports that it saved. */
async function measureAll(): Promise<string[]> {
  const { only = USUAL_SUBJECTS, against } = options
  const wanted = new RegExp(only, 'i')
  const facts = {
    commit: git('describe', '--always', '--dirty'),
    ...(against && { against: against.slice(0, 7) }),
    ...buildAddons(),
  }
  const bundles = await bundleJobs(wanted)
  const plan: Plan = { ...options, only, facts, bundles, signal: stopOnSignals() }
  const paths: string[] = []
  function save(name: string, report: Report | undefined): void {
    plan.signal.throwIfAborted()
    if (!report) return
    writeFileSync(pathOf(name), JSON.stringify(report))
    console.error(`Saved ${relative('', pathOf(name))}`)
    paths.push(pathOf(name))
  }
  for (const engine of options.in) {
    console.error(`Running in ${engine}`)
    save(engine, await measureIn(engine, plan))
    if (engine !== 'node' && wanted.test('first call')) {
      save(`${engine}-first-call`, await measureFirstCall(engine, plan))
    }
  }
  return paths
}

const paths = options.saved ? options.in.map(pathOf).filter(existsSync) : await measureAll()
if (paths.length === 0) {
  program.error(options.saved ? 'No run is saved yet.' : 'No subject there matches --only.')
}
const reports = paths.map((path) => readReport(readFileSync(path)))
const parts = [reports.map(describeRun).join('\n'), everyRow(reports), gains(reports)]
if (options.saved && isWhole) parts.push(...manualTables(reports))
console.log(parts.filter(Boolean).join('\n\n'))
