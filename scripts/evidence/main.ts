/** Checks what docs/security.md promises of the C and the binaries: npm run test:evidence -- --help */
import { type ChildProcess, fork } from 'node:child_process'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { Argument, program } from 'commander'
import { modulePattern } from '../wasm/all.js'
import { toolchainFolder } from '../wasm/toolchain.js'
import { type CheckOutcome, suites } from './suites.js'

const { modules } = program
  .name('npm run test:evidence --')
  .addArgument(
    new Argument('[suite...]', 'which to run (default: all)').choices(Object.keys(suites)),
  )
  .option('--modules <pattern>', 'a curve, or a pattern over the names in wasm/prebuilt')
  .parse()
  .opts<{ modules?: string }>()

const pattern = modulePattern(modules ?? '')
const queue = Object.entries(suites)
  .filter(([suite]) => program.args.length === 0 || program.args.includes(suite))
  .flatMap(([suite, checks]) => checks.map((check, index) => ({ suite, index, check })))
  .filter(({ check }) => pattern.test(check.module))
if (queue.length === 0)
  program.error(`No check is about a name in wasm/prebuilt that matches ${pattern}.`)

const execPath = join(toolchainFolder(), 'bin', 'node')
const tally = { passed: 0, failed: 0 }

function nextMessage<T>(worker: ChildProcess): Promise<T> {
  return new Promise((resolve, reject) => {
    const onExit = () => reject(new Error('A worker ended in the middle of a check'))
    worker.once('exit', onExit).once('message', (message) => {
      worker.off('exit', onExit)
      resolve(message as T)
    })
  })
}

async function work(): Promise<void> {
  const execArgv = ['--import', import.meta.resolve('tsx'), '--no-deprecation']
  const worker = fork(new URL('worker.ts', import.meta.url), { execPath, execArgv })
  await nextMessage(worker)
  for (let job = queue.shift(); job; job = queue.shift()) {
    const { suite, index, check } = job
    const start = performance.now()
    worker.send({ suite, index })
    const { passed, detail } = await nextMessage<CheckOutcome>(worker)
    const seconds = ((performance.now() - start) / 1000).toFixed(1)
    const subject = check.control ? `${check.module}, with ${check.control}` : check.module
    console.log(`${passed ? 'ok  ' : 'FAIL'} ${suite} ${subject}: ${detail} [${seconds} s]`)
    tally[passed ? 'passed' : 'failed']++
  }
  worker.disconnect()
}

await Promise.all(Array.from({ length: Math.min(availableParallelism(), queue.length, 8) }, work))
console.log(`${tally.passed} passed, ${tally.failed} failed`)
process.exitCode = tally.failed > 0 ? 1 : 0
