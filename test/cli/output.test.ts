import { describe, expect, test } from 'vitest'
import { formatTable } from '../../src/cli/output.js'
import { runCli, startCli } from '../support/cli.js'

describe('a table', () => {
  const rows = [
    ['a', '1 s', '10 J'],
    ['b', '2 s', undefined],
  ]
  const columns = ['Name', 'Time', 'Energy'].map((title, i) => ({ title, cell: (row) => row[i] }))

  test('stays whole where it just fits', () => {
    expect(formatTable(rows, columns, 18)).toBe('Name  Time  Energy\na     1 s   10 J\nb     2 s')
  })

  test('continues below, with the rows that have more to say', () => {
    expect(formatTable(rows, columns, 17)).toBe(
      'Name  Time\na     1 s\nb     2 s\n\nName  Energy\na     10 J',
    )
  })
})

test.concurrent.each([
  ['list P-256/projective', /^P-256\/projective\/double \(lab\)\n {4}\w/m],
  ['bench p256/derive p256/node p503/alice/derive --rounds 2 --meter model', /\d+ mul/],
  ['reproduce baldwin --rounds 2 --meter model', /Rescheduled/],
])('%s fits a terminal of 80 columns', async (call, expected) => {
  const env = { NODE_OPTIONS: '--import=data:text/javascript,process.stdout.columns=80' }
  const { stdout } = await runCli(call.split(' '), { env })
  expect(stdout).toMatch(expected)
  // The processor's name is as long as its maker likes.
  const lines = stdout.split('\n').filter((line) => !line.includes('Node.js'))
  expect(lines.filter((line) => line.length > 80)).toEqual([])
})

test('a closed log costs no results', async () => {
  const { child, done } = startCli(['reproduce', 'antao', '--rounds', '1', '--json'])
  child.stderr.destroy()
  const { status, stdout } = await done
  expect([status, JSON.parse(stdout).complete]).toEqual([0, true])
})
