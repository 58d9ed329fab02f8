/** Looks for timing that depends on a secret, as CONTRIBUTING.md says: npm run bench:timing -- --help */
import { cpus } from 'node:os'
import { fileURLToPath } from 'node:url'
import { program } from 'commander'
import { findKemName, mlKemLevels } from '../../src/catalog/kems.js'
import { curveNames, findCurveName } from '../../src/catalog/names.js'
import { positiveNumber } from '../../src/cli/options.js'
import { bundleForBrowser, runInBrowser } from '../browser-run.js'
import { type Plan, type Row, run } from './run.js'

/** Noise passes 4.5 now and then, since a run takes the largest t of several cuts in many rows. */
const SUSPECT = 4.5
const LEAKS = 10

const values = program
  .name('npm run bench:timing --')
  .argument('[subject...]', "curves, levels of ML-KEM, or 'signatures' (default: all)")
  .option(
    '--in, --engine <name>',
    'node, chromium or firefox; repeat it for several (default: node and chromium)',
    (name, earlier: string[] = []) => [...earlier, name],
  )
  .option('--seconds <count>', 'how long to time each row', positiveNumber, 1)
  .parse()
  .opts<{ engine?: string[]; seconds: number }>()
const allNames = [...[...curveNames, ...mlKemLevels].map(({ name }) => name), 'signatures']
const named = program.args.map((text) => {
  const name = (findCurveName(text) ?? findKemName(text))?.name ?? text
  return allNames.includes(name)
    ? name
    : program.error(`"${text}" is none of ${allNames.join(', ')}.`)
})
const plan: Plan = {
  subjects: named.length > 0 ? named : allNames,
  seconds: values.seconds,
}
const engines = (values.engine ?? ['node', 'chromium']).map((engine) =>
  engine === 'node' || engine === 'chromium' || engine === 'firefox'
    ? engine
    : program.error('--engine must be node, chromium or firefox.'),
)

async function runIn(engine: (typeof engines)[number]): Promise<{ version: string; rows: Row[] }> {
  if (engine === 'node') return { version: `Node ${process.versions.node}`, rows: run(plan) }
  const script = await bundleForBrowser(fileURLToPath(new URL('run.ts', import.meta.url)))
  const body = `const { run } = await import('/run.js')
    const version = navigator.userAgent.match(/(Chrome|Firefox)\\/\\d+/)[0].replace('/', ' ')
    return { version, rows: run(${JSON.stringify(plan)}) }`
  return runInBrowser(engine, { '/run.js': script }, body)
}

function verdictOf({ t }: Row): string {
  if (!Number.isFinite(t)) return 'too few samples'
  if (t >= LEAKS) return 'leaks'
  return t >= SUSPECT ? 'run it longer' : 'no leak seen'
}

/** A figure that could not be computed is NaN, or null once it has been through JSON. */
const figure = (value: number, digits: number) =>
  Number.isFinite(value) ? value.toFixed(digits) : '–'

for (const engine of engines) {
  const { version, rows } = await runIn(engine)
  console.log(`\n${version} on ${cpus()[0]?.model.trim()}, ${plan.seconds} s a row\n`)
  console.log('| Subject | Call | Back end | Samples | Median µs | Fixed − random µs | t | |')
  console.log('| --- | --- | --- | --: | --: | --: | --: | --- |')
  for (const row of rows) {
    const cells = [
      row.isControl ? `${row.subject} (control)` : row.subject,
      ...[row.operation, row.backend, row.samples, figure(row.median, 1)],
      `${figure(row.difference, 2)} ± ${figure(row.margin, 2)}`,
      ...[figure(row.t, 1), verdictOf(row)],
    ]
    console.log(`| ${cells.join(' | ')} |`)
  }
  for (const row of rows.filter((row) => row.isControl !== (verdictOf(row) === 'leaks'))) {
    const problem = row.isControl ? 'was not caught, so this run shows nothing' : 'leaks'
    console.error(`${row.subject} ${row.operation} ${problem}.`)
    process.exitCode = 1
  }
}
