import { mkdirSync, readFileSync } from 'node:fs'
import { describe, expect, test, vi } from 'vitest'
import { readReport } from '../../src/entries/measure.js'
import { livePowercap } from '../measure/powercap.js'
import { expectWithin } from '../measure/support.js'
import { programOf, runCli, scratchPath, startCli, startProcess } from '../support/cli.js'
import { firstFew } from '../support/sweeps.js'
import { isRunning, onTerminal } from './support.js'

const brief = ['--rounds', '2', '--window', '0.005', '--meter', 'model', '--json']
const endless = ['--rounds', '99999', '--window', '0.005', '--meter', 'model', '--json']
const moduleOf = (code) => scratchPath('tasks.mjs', code)

/** A task that does `mishap` once the file `trigger` exists, and leaves its process's id in `pid`. */
function failing(mishap) {
  const [trigger, pid] = [scratchPath('trigger'), scratchPath('pid')]
  const module = moduleOf(`import fs from 'node:fs'
    fs.writeFileSync(${JSON.stringify(pid)}, String(process.pid))
    export default { a() { if (fs.existsSync(${JSON.stringify(trigger)})) { ${mishap} } } }`)
  return { module, strike: () => mkdirSync(trigger), pid: () => Number(readFileSync(pid, 'utf8')) }
}

async function afterTwoRounds(args) {
  const started = startCli(['bench', ...args], onTerminal())
  await vi.waitUntil(() => started.output.stderr.includes('round 3 of'), 60_000)
  return started
}

test("a module's tasks run beside ours under the meter, and what they print stays out", async () => {
  const module = moduleOf(`console.log('hello')
    export default { mine: { size: 9, operations: 2, run() { return this.size.toFixed() } } }`)
  const { root } = await livePowercap([{ id: 'intel-rapl:0', name: 'package-0', watts: 40 }])
  const options = ['--powercap-root', root, '--rounds', '2', '--window', '0.4', '--json']
  const { status, stdout, stderr } = await runCli(['bench', module, 'X25519/keygen', ...options])
  expect([status, stderr]).toEqual([0, expect.stringContaining('hello')])
  const { results, meter } = readReport(stdout)
  expect(results.map(({ workload }) => workload)).toEqual(['mine', 'X25519/keygen'])
  expect(meter).toMatch(/rapl/i)
  for (const { energy } of results) expectWithin(energy.watts.mean, 40, 0.15)
})

test('--processes brings what differs between processes into the interval', async () => {
  // Each process claims a hundred times the operations of the one before.
  const log = JSON.stringify(scratchPath('starts', ''))
  const module = moduleOf(`import fs from 'node:fs'
    fs.appendFileSync(${log}, 'x')
    export default { a: { run: Math.random, operations: 100 ** fs.statSync(${log}).size } }`)
  const call = ['bench', module, ...brief, '--rounds', '6', '--processes', '3']
  const { settings, windows, results, warnings } = readReport((await runCli(call)).stdout)
  expect(settings.processes).toBe(3)
  expect(windows.map((window) => window.process)).toEqual([0, 0, 1, 1, 2, 2])
  // Of three means, one far above the rest: the standard error is their mean, and t is 4.3.
  const { mean, high } = results[0].secondsPerOp
  expectWithin((high - mean) / mean, 4.3, 0.3)
  expect(warnings).toEqual([expect.stringMatching(/^Too noisy/)])
})

describe.concurrent('finished rounds are kept', () => {
  test.each(
    firstFew(1, [
      ['SIGTERM', 143],
      ['SIGHUP', 129],
    ]),
  )('at %s', async (signal, expected) => {
    const { child, done } = await afterTwoRounds(['X25519/keygen', ...endless])
    child.kill(signal)
    const { status, stdout } = await done
    expect([status, readReport(stdout).complete]).toEqual([expected, false])
  })

  test.each(
    firstFew(1, [
      ['throw new Error("no luck")', /"a" failed: no luck/],
      ['process.exit(0)', /process exited with status 0/],
      ['return new Promise(() => {})', /hung while running a.*--timeout/],
    ]),
  )('when a task does %s', async (mishap, message) => {
    const { module, strike, pid } = failing(mishap)
    const { done } = await afterTwoRounds([module, ...endless, '--timeout', '15'])
    strike()
    const { status, stdout, stderr } = await done
    expect([status, stderr]).toEqual([1, expect.stringMatching(message)])
    expect(readReport(stdout).results[0].rounds).toBeGreaterThanOrEqual(2)
    expect(isRunning(pid())).toBe(false)
  })

  test('at Ctrl-C while a task blocks its thread', async () => {
    const block = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)'
    const { module, strike } = failing(`fs.writeSync(2, 'blocked'); ${block}`)
    const { child, output, done } = await afterTwoRounds([module, ...endless])
    strike()
    await vi.waitUntil(() => output.stderr.includes('blocked'), 60_000)
    child.kill('SIGINT')
    const { status, stdout } = await done
    expect([status, readReport(stdout).complete]).toEqual([130, false])
  })

  test('elsewhere, when the output file cannot take them', async () => {
    // The limit holds for every file, and only the output has already reached most of it.
    const [output, folder] = [scratchPath('full.json', 'x'.repeat(8000)), scratchPath('temporary')]
    mkdirSync(folder)
    const script = `ulimit -f 8; exec "$@" >> "${output}"`
    const command = [process.execPath, programOf(), 'bench', 'X25519/keygen', ...brief]
    const env = { ...process.env, TMPDIR: folder }
    const { status, stderr } = await startProcess('bash', ['-c', script, '-', ...command], { env })
      .done
    expect([status, stderr]).toEqual([1, expect.stringMatching(/cannot be written.*EFBIG/)])
    const [, saved] = /saved in (.*)\.$/m.exec(stderr)
    expect(readReport(readFileSync(saved)).complete).toBe(true)
  })
})

test.concurrent.each(
  firstFew(1, [
    ['export const a = 1', [], 1, /tasks\.mjs: Its default export must hold tasks/],
    ['export default { a: 3 }', [], 1, /tasks\.mjs: The workload "a" must be a function/],
    ['import "./absent.js"', [], 1, /cannot be loaded.*absent\.js/],
    ['export default { "X25519/keygen"() {} }', ['X25519/keygen'], 2, /Two workloads are named/],
    ['', ['./absent.mjs'], 2, /absent\.mjs: There is no such file/],
    ['', ['--processes', '3'], 2, /needs as many rounds/],
    ['', ['P-256/node', '--browser', 'firefox'], 2, /runs only in Node/],
  ]),
)('the module %j with %j is refused', async (code, more, status, message) => {
  expect(await runCli(['bench', moduleOf(code), ...brief, ...more])).toEqual({
    status,
    stdout: '',
    stderr: expect.stringMatching(message),
  })
})
