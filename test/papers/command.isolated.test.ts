import { parse } from 'csv-parse/sync'
import { expect, test, vi } from 'vitest'
import { readReport } from '../../src/entries/measure.js'
import { getPaper } from '../../src/entries/papers.js'
import { livePowercap, writeTree } from '../measure/powercap.js'
import { runCli, startCli } from '../support/cli.js'
import { longTest } from '../support/sweeps.js'

const brief = ['--rounds', '2', '--window', '0.005', '--meter', 'model']

longTest('all prints JSON alone, whose saved reports give the same verdicts again', async () => {
  const { status, stdout, stderr } = await runCli(['reproduce', 'all', ...brief, '--json'])
  expect(status).toBe(0)
  expect(stderr).toMatch(/^measuring banerjee 1\/5\n.*measuring antao 5\/5\n/s)
  const { complete, papers } = JSON.parse(stdout)
  expect(complete).toBe(true)
  expect(papers.map(({ id }) => id)).toEqual([
    'banerjee',
    'polyakova',
    'baldwin',
    'keller',
    'antao',
  ])
  for (const { id, claims, tables, report } of papers) {
    const paper = getPaper(id)
    expect(report.results.map(({ workload }) => workload)).toEqual(
      paper.workloads().map(({ id }) => id),
    )
    expect({ claims, tables }).toEqual(await paper.judge(readReport(JSON.stringify(report))))
    for (const { evidence, verdict } of claims)
      expect(verdict === 'needs-meter').toBe(evidence === 'power')
  }
})

test('the text gives each claim its figures and rule, and says what the verdicts mean', async () => {
  const { status, stdout } = await runCli([
    'reproduce',
    'Antão',
    ...brief,
    '--joules-per-byte',
    '2e-6',
  ])
  expect(status).toBe(0)
  expect(stdout).toMatch(
    /^differs +A collapsed point .* compressed\n +paper +half\n +here +0\.955×.*\n +rule +each 0\.450× to 0\.550×/m,
  )
  expect(stdout).toMatch(/^B-163 +43 B, 86\.0 µJ +22 B, 44\.0 µJ +21 B, 42\.0 µJ$/m)
  expect(stdout).toContain('modelled as time × 25 W')
  expect(stdout).toMatch(/^unresolved +An interval crosses/m)
})

test('CSV has a row for each claim', async () => {
  const { stdout } = await runCli(['reproduce', 'keller', ...brief, '--csv'])
  const rows = parse(stdout, { columns: true })
  expect(rows).toHaveLength((await getPaper('keller').judge()).claims.length)
  expect(rows.at(-1)).toMatchObject({
    paper_id: 'keller',
    verdict: 'needs-meter',
    basis: 'modelled',
  })
})

longTest('a meter lets the claims about power be judged', async () => {
  const { root } = await livePowercap([{ id: 'intel-rapl:0', name: 'package-0', watts: 40 }])
  const options = ['--powercap-root', root, '--rounds', '2', '--window', '0.25', '--json']
  const [{ claims }] = JSON.parse((await runCli(['reproduce', 'keller', ...options])).stdout).papers
  const { verdict, figures } = claims.find(({ id }) => id === 'energy-follows-time')
  // On a loaded machine the simulator's writes are late, which may widen an interval.
  expect(['holds', 'unresolved']).toContain(verdict)
  expect(figures).toEqual(Array(9).fill(expect.objectContaining({ mean: expect.closeTo(1, 0) })))
  expect(claims.find(({ id }) => id === 'winner/timed').evidence).toBe('energy')
})

longTest('Ctrl-C keeps the papers that were measured, and names the others', async () => {
  const { child, output, done } = startCli(['reproduce', 'all', ...brief, '--json'])
  await vi.waitUntil(() => output.stderr.includes('polyakova'), { timeout: 100_000, interval: 5 })
  child.kill('SIGINT')
  const { status, stdout, stderr } = await done
  expect(status).toBe(130)
  expect(stderr).toMatch(/Not measured: .*antao\./)
  const { complete, papers } = JSON.parse(stdout)
  expect([complete, papers[0].id, papers[0].report.complete]).toEqual([false, 'banerjee', true])
})

test.each([
  [['knuth'], /no paper "knuth". Name banerjee, .* or all/],
  [[], /missing required argument 'paper'/],
  [['keller', 'antao'], /too many arguments/],
])('%j is a wrong call', async (args, message) => {
  expect(await runCli(['reproduce', ...args])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  })
})

test('all is refused on a battery', async () => {
  const root = writeTree({
    BAT0: {
      type: 'Battery',
      status: 'Discharging',
      capacity: 80,
      energy_now: 40e6,
      energy_full: 50e6,
    },
  })
  const { status, stderr } = await runCli(['reproduce', 'all', '--power-supply-root', root])
  expect([status, stderr]).toEqual([2, expect.stringContaining('Name one paper')])
})
