/**
 * Checks what docs/security.md promises of the C and of the binaries in wasm/prebuilt.
 *
 *   npm run test:evidence [-- SUITE... --modules PATTERN]
 */
import { type ChildProcess, fork } from 'node:child_process'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { toolchainFolder } from '../wasm/toolchain.js'
import { suites, type Verdict } from './suites.js'

function refuse(message: string): never {
  console.error(message)
  process.exit(2)
}

const { values, positionals } = parseArgs({
  options: { modules: { type: 'string', default: '' } },
  allowPositionals: true,
})
const names = Object.keys(suites)
const unknown = positionals.find((name) => !names.includes(name))
if (unknown) refuse(`There is no suite "${unknown}". Choose from ${names.join(', ')}.`)

const pattern = new RegExp(values.modules)
const queue = Object.entries(suites)
  .filter(([suite]) => positionals.length === 0 || positionals.includes(suite))
  .flatMap(([suite, checks]) => checks.map((check, index) => ({ suite, index, check })))
  .filter(({ check }) => pattern.test(check.module))
if (queue.length === 0) refuse(`No check is about a module that matches ${pattern}.`)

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
    const { passed, detail } = await nextMessage<Verdict>(worker)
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
