/** Checks the packed package in real installs, bundlers and runtimes. */

import { rmSync } from 'node:fs'
import { program } from 'commander'
import { IN_CI } from '../support/ci.js'
import { type Checks, Skipped } from './check.js'
import { installTools } from './programs.js'

program
  .name('npm run test:runtimes --')
  .argument(
    '[word...]',
    'run only the checks whose names hold one of these, such as vite or firefox',
  )
  .parse()

await installTools() // before the modules that import those tools
const { scratch } = await import('./application.js')
const { closeBrowsers } = await import('./browsers.js')
const subjects = [
  'installs',
  'package',
  'servers',
  'bundles',
  'bundlers',
  'overlay',
  'register',
  'mls',
  'adapters',
  'pages',
  'next',
  'engines',
]

const words = program.args.map((word) => word.toLowerCase())
const isChosen = (name) =>
  words.length === 0 || words.some((word) => name.toLowerCase().includes(word))
const counts = { passed: 0, failed: 0, skipped: 0 }

async function runCheck(name, check) {
  const began = performance.now()
  const report = (outcome, note) => {
    counts[outcome]++
    const seconds = ((performance.now() - began) / 1000).toFixed(1)
    console.log(`${outcome.padEnd(7)} ${name} (${seconds} s)${note ? `: ${note}` : ''}`)
  }
  try {
    const note = await check()
    report('passed', typeof note === 'string' && note)
  } catch (error) {
    if (error instanceof Skipped && !IN_CI) report('skipped', error.message)
    else report('failed', `\n${error.stack}`.replaceAll('\n', '\n        '))
  }
}

try {
  for (const subject of subjects) {
    const checks: Checks = (await import(`./checks/${subject}.js`)).checks
    for (const [name, check] of Object.entries(checks))
      if (isChosen(name)) await runCheck(name, check)
  }
} finally {
  await closeBrowsers()
  rmSync(scratch, { recursive: true, force: true })
}

const { passed, failed, skipped } = counts
if (passed + failed + skipped === 0) program.error(`No check's name holds ${words.join(' or ')}.`)
console.log(`${passed} passed, ${failed} failed${skipped ? `, ${skipped} skipped` : ''}`)
process.exit(failed > 0 || passed === 0 ? 1 : 0)
