import { expect, test } from 'vitest'
import { winnerChanges } from '../../src/measure/present/report-tables.js'
import { runCli } from '../support/cli.js'

test('the default run fits one screen, with whole exchanges beside the platform', async () => {
  const call = ['bench', '--meter', 'model', '--rounds', '3', '--window', '0.005']
  const { status, stdout, stderr } = await runCli(call)
  const lines = (stderr + stdout).trimEnd().split('\n')
  expect([status, lines.filter((line) => line.length > 100)]).toEqual([0, []])
  expect(lines.length).toBeLessThanOrEqual(40)
  // Two keys of 32 bytes; FIPS 203's key and ciphertext; two SIDH keys of 378 bytes.
  for (const [name, bytes] of [
    ['X25519', 64],
    ['ML-KEM-768', 1184 + 1088],
    ['p503', 756],
  ]) {
    expect(stdout).toMatch(new RegExp(`^${name} +[\\d.]+ .?s .*J +${bytes} B`, 'm'))
  }
  expect(stdout).toMatch(/^P-256\/node .* 130 B +[\d.]+×/m)
  expect(stdout).toMatch(/(J\/byte|not resolved) +p503 +ML-KEM-768/)
  expect(lines.slice(-3).map((line) => line.split(' ')[2])).toEqual(['bench', 'list', 'demo'])
})

test('the winner changes only between exchanges that win on some radio', () => {
  // At r joules a byte these cost 10 + r, 9 + 2r, 4 + 3r, 1 + 10r and 20 + 20r. The fourth is least
  // below r = 3/7, the first above r = 3, and the third in between.
  const costs = { first: [10, 1], second: [9, 2], third: [4, 3], fourth: [1, 10], fifth: [20, 20] }
  const results = Object.entries(costs).map(([workload, [mean, bytesSent]]) => ({
    workload,
    bytesSent,
    energy: { grossJoulesPerOp: { mean } },
  }))
  expect(winnerChanges({ results })).toEqual([
    ['third', 'fourth'],
    ['first', 'third'],
  ])
})
