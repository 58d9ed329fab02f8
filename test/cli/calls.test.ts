import { truncateSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { describe, expect, test } from 'vitest'
import { formatSi } from '../../src/measure/report/figures.js'
import { recorders, stepsOf } from '../measure/recorders.js'
import { reportOf, startedAt } from '../measure/support.js'
import { runCli, scratchPath } from '../support/cli.js'

test.concurrent.each([
  [['bnech'], /Did you mean bench/],
  [['bench', 'P-999/derive'], /No workload matches "P-999\/derive".*P-256/],
  [['bench', 'p256/jacobian/ladder/safegcd'], /is mixed: it needs an affine operand/],
  [['bench', '--rounds', '1.5'], /whole number/],
  [['bench', '--window', '2s'], /no unit/],
  [['bench', '--effort', 'heroic'], /quick, standard, publication/],
  [['bench', '--json', '--csv'], /cannot be used with/],
  [['bench', '--meter', 'model', '--powercap-root', 'x'], /is for --meter rapl/],
  [['bench', 'P-256/keygen', '--meter', 'model', '--watts', '1e308'], /from 1e-30 to 1e30/],
  [['keygen', '--json', '--format', 'hex'], /cannot be used with/],
  [['energy', 'x', '--offset', '3'], /needs --report/],
])('%j is a wrong call', async (args, message) => {
  expect(await runCli(args)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  })
})

test('list shows the workloads, or those that match', async () => {
  expect((await runCli(['list'])).stdout).toMatch(/^X25519\/exchange +exchange +yes/m)
  const { workloads } = JSON.parse((await runCli(['list', 'secp384r1/derive*', '--json'])).stdout)
  expect(workloads.map(({ id }) => id)).toEqual(['P-384/derive', 'P-384/derive-batch'])
})

test('figures keep three digits across prefixes', () => {
  expect([999.6e-6, 0.01234, -2, 0].map((value) => formatSi(value, 'J'))).toEqual([
    '1.00 mJ',
    '12.3 mJ',
    '-2.00 J',
    '0.00 J',
  ])
})

describe('energy', () => {
  const input = recorders.energibridge(stepsOf(startedAt, 8, 500, () => 2))

  test('gives totals from a file or standard input', async () => {
    const { stdout } = await runCli(['energy', scratchPath('trace.csv', input), '--json'])
    expect(JSON.parse(stdout)).toEqual({
      format: 'energibridge',
      seconds: 4,
      joules: 8,
      meanWatts: 2,
      scope: 'package',
      apart: [],
      understood: null,
      warnings: [],
    })
    expect((await runCli(['energy', '-'], { input })).stdout).toMatch(
      /^package +4\.000 +8\.000 +2\.000$/m,
    )
  })

  test("shows a report's text as text", async () => {
    const report = scratchPath(
      'report.json',
      JSON.stringify(reportOf([{ '\x1b[2Jrun': { operations: 4 } }])),
    )
    const { stdout } = await runCli(['energy', '-', '--report', report], { input })
    expect(stdout).toMatch(/^\uFFFD\[2Jrun +500 ms +1\.00 J/m)
    expect(stdout).toContain('measured (package)')
  })

  test('names the file that it cannot read, and why', async () => {
    const huge = scratchPath('huge.csv', '')
    truncateSync(huge, 8e9)
    const causes = [
      [scratchPath('none.csv'), 'no such file'],
      [tmpdir(), 'folder'],
      [huge, 'limit of 200 MB'],
    ]
    for (const [path, cause] of causes) {
      const { status, stderr } = await runCli(['energy', path])
      expect([status, stderr.includes(path), stderr.includes(cause)]).toEqual([1, true, true])
    }
  })
})

test("a recorder's complaint in the pipe is quoted beyond its first line", async () => {
  const input = "event syntax error: 'power/energy-pkg/'\n  \\___ Cannot find PMU `power'.\n"
  const { status, stderr } = await runCli(['bench', 'P-256/keygen', '--meter', '-'], { input })
  expect(status).toBe(1)
  expect(stderr).toContain('Cannot find PMU')
  expect(stderr).not.toContain('2>&1')
})
