import { chmodSync, realpathSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { parse } from 'csv-parse/sync'
import { describe, expect, test, vi } from 'vitest'
import { livePowercap, stillPowercap, twoSockets, writeTree } from '../measure/powercap.js'
import { expectWithin } from '../measure/support.js'
import { programOf, runCli, scratchPath, startCli } from '../support/cli.js'
import { longTest } from '../support/sweeps.js'

const brief = ['--rounds', '2', '--window', '0.01']
const metered = ['--rounds', '3', '--window', '0.6', '--json']
const wattsOf = ({ results: [{ energy, secondsPerOp }] }) =>
  energy.grossJoulesPerOp.mean / secondsPerOp.mean

describe('with the model', () => {
  test('prints time, joules, their basis, the platform and bytes on the wire', async () => {
    const workloads = ['p256/node/derive', 'x25519/derive', 'prime256v1/derive']
    const { status, stdout, stderr } = await runCli([
      'bench',
      ...workloads,
      ...brief,
      '--meter',
      'model',
      '--joules-per-byte',
      '2e-6',
    ])
    expect([status, stderr.replace(/^warning: Too noisy.*\n/, '')]).toEqual([0, ''])
    expect(stdout).toMatch(/back end: (relaxed-)?simd/)
    expect(stdout).toContain('modelled as time × 25 W')
    expect(stdout).not.toContain('measured')
    expect(stdout).toMatch(/^P-256\/derive .*s .*J .*≤.*\nP-256\/node\/derive .*×/m)
    expect(stdout).toMatch(/^P-256 +65 B, 130 µJ +33 B, 66\.0 µJ +32 B, 64\.0 µJ/m)
  })

  test('prints JSON or CSV alone', async () => {
    const call = [
      'bench',
      'P-256/keygen',
      ...brief,
      '--meter',
      'model',
      '--watts',
      '10',
      '--battery-wh',
      '50',
    ]
    const report = JSON.parse((await runCli([...call, '--json'])).stdout)
    const [{ workload, energy }] = report.results
    expect([report.format, workload, energy.basis]).toEqual([
      'curvewatt-report/1',
      'P-256/keygen',
      'modelled',
    ])
    expect(wattsOf(report)).toBeCloseTo(10, 9)
    expect(energy.operationsPerCharge * energy.grossJoulesPerOp.mean).toBeCloseTo(180_000, 3)
    const rows = parse((await runCli([...call, '--csv'])).stdout, { columns: true })
    expect(rows).toMatchObject([{ workload, basis: 'modelled', assumed_watts: '10', rounds: '2' }])
  })
})

describe('with RAPL', () => {
  longTest('joins a recorded trace to its report', async () => {
    const { root } = await livePowercap(twoSockets)
    const recorder = startCli(['--powercap-root', root], { program: 'curvewatt-rapl' })
    await vi.waitUntil(() => recorder.output.stdout, 30_000)
    const direct = await runCli(['bench', 'P-256/derive', '--powercap-root', root, ...metered])
    const report = JSON.parse(direct.stdout)
    expect(report.results[0].energy).toMatchObject({ basis: 'measured', scope: 'package' })
    expectWithin(wattsOf(report), 70, 0.03)

    const recorded = recorder.output.stdout.length
    await vi.waitUntil(() => recorder.output.stdout.length > recorded + 500, 30_000)
    const files = [
      scratchPath('trace.csv', (await recorder.stop()).stdout),
      '--report',
      scratchPath('report.json', direct.stdout),
    ]
    expectWithin(
      wattsOf(JSON.parse((await runCli(['energy', ...files, '--json'])).stdout)),
      70,
      0.03,
    )
  })

  /** The command, with a companion that starts late as after a password prompt. */
  async function piped(root, args, companionArgs = []) {
    const bench = startCli(['bench', 'P-256/derive', '--meter', '-', ...args])
    await sleep(300)
    const stdio = ['ignore', bench.child.stdin, 'pipe']
    const companion = startCli(['--powercap-root', root, ...companionArgs], {
      program: 'curvewatt-rapl',
      stdio,
    })
    bench.child.stdin.destroy()
    return { bench, companion }
  }

  test('reads the companion, which then ends', async () => {
    const { bench, companion } = await piped((await livePowercap(twoSockets)).root, metered)
    expectWithin(wattsOf(JSON.parse((await bench.done).stdout)), 70, 0.03)
    expect(await companion.done).toMatchObject({ status: 0, stderr: '' })
  })

  test('fails if the companion ends too soon', async () => {
    const { root } = await livePowercap(twoSockets)
    const { bench } = await piped(root, ['--rounds', '500'], ['--duration', '1'])
    expect(await bench.done).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/companion ended/),
    })
  })

  test.each([
    ['', /companion ended before/],
    ['hello\n', /not the output of curvewatt-rapl/],
    ['time_ms,intel-rapl:0/package-0/9\n1000.0,5\n', /recorded earlier/],
  ])('refuses %j on standard input', async (input, message) => {
    const result = await runCli(['bench', 'P-256/derive', '--meter', '-'], { input })
    expect(result).toEqual({ status: 1, stdout: '', stderr: expect.stringMatching(message) })
  })

  test('absent, not advancing and denied are three errors, each with its remedy', async () => {
    const locked = stillPowercap([twoSockets[0]])
    chmodSync(locked, 0o755)
    chmodSync(join(locked, 'intel-rapl:0', 'energy_uj'), 0)
    const dropRoot = scratchPath('drop-root.cjs', 'if (!process.getuid()) process.setuid(65534)')
    const unprivileged = {
      cwd: '/',
      env: { ...process.env, NODE_OPTIONS: `--require ${dropRoot}` },
    }
    const call = (root, options = {}) =>
      runCli(['bench', 'P-256/derive', '--powercap-root', root], options)
    const results = await Promise.all([
      call(writeTree({})),
      call(stillPowercap(twoSockets)),
      call(locked, unprivileged),
    ])
    for (const result of results) expect(result).toMatchObject({ status: 1, stdout: '' })
    const [absent, still, denied] = results.map(({ stderr }) => stderr)
    expect(absent).toMatch(/no RAPL zones.*intel_rapl_msr/)
    expect(still).toMatch(/not advancing.*host/)
    const [node, command] = [process.execPath, realpathSync(programOf())]
    const companion = command.replace(/\.js$/, '-rapl.js')
    expect(denied).toContain(
      `sudo ${node} ${companion} --powercap-root ${locked} | ${node} ${command} bench P-256/derive --meter -`,
    )
  })
})

describe('with a battery', () => {
  const pack = { type: 'Battery', status: 'Discharging', energy_full: 60e6, energy_now: 50e6 }
  const call = (root) => ['bench', 'P-256/derive', '--power-supply-root', root, '--json']

  test('gives bounds that hold the known watts', async () => {
    const root = writeTree({ BAT0: pack })
    const began = performance.now()
    const drain = () => String(Math.round(50e6 - (20 * (performance.now() - began)) / 3.6))
    const timer = setInterval(() => writeFileSync(join(root, 'BAT0', 'energy_now'), drain()), 300)
    const { stdout } = await runCli(call(root)).finally(() => clearInterval(timer))
    const { basis, watts } = JSON.parse(stdout).results[0].energy
    expect([basis, watts.low < 20, watts.high > 20]).toEqual(['battery', true, true])
  })

  test('refuses one that is charging', async () => {
    const result = await runCli(call(writeTree({ BAT0: { ...pack, status: 'Charging' } })))
    expect(result).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/No discharging battery/),
    })
  })
})

test('shows progress on a terminal, and Ctrl-C prints the finished rounds', async () => {
  const terminal = scratchPath('terminal.cjs', 'process.stderr.isTTY = true')
  const env = { ...process.env, TERM: 'xterm', NODE_OPTIONS: `--require ${terminal}` }
  const call = ['bench', 'P-256/derive', '--meter', 'model', '--rounds', '9999', '--json']
  const { child, output, done } = startCli(call, { env })
  await vi.waitUntil(() => output.stderr.includes('round 3 of 9999'), 60_000)
  child.kill('SIGINT')
  const { status, stdout, stderr } = await done
  expect(status).toBe(130)
  expect(stderr).toContain('stopped early')
  expect(JSON.parse(stdout).complete).toBe(false)
  expect(JSON.parse(stdout).results[0].rounds).toBeGreaterThanOrEqual(2)
})
