/** The exit status is true, and finished rounds are kept, whatever happens to the output. */
import { mkdirSync, readFileSync } from 'node:fs'
import { describe, expect, test, vi } from 'vitest'
import { readReport } from '../../src/entries/measure.js'
import { reportOf } from '../measure/support.js'
import { programOf, runCli, scratchPath, startProcess } from '../support/cli.js'
import { onTerminal } from './support.js'

/** Runs the command into `reader`, under a shell that outlives Ctrl-C and gives its status. */
function piped(args, reader) {
  const TMPDIR = scratchPath('temporary')
  mkdirSync(TMPDIR)
  const script = `trap : INT; "$@" | ${reader}; exit $PIPESTATUS`
  const words = ['-c', script, '-', process.execPath, programOf(), ...args]
  return startProcess('bash', words, { ...onTerminal({ TMPDIR }), detached: true })
}

const rescued = (stderr) => readReport(readFileSync(/saved in (.*)\.$/m.exec(stderr)[1]))

function savedRun(slowdown, processOf = (round) => round) {
  const rounds = [0.99, 1, 1.01].map((noise, round) => ({
    a: { operations: 1000 / (noise * slowdown), process: processOf(round) },
  }))
  return scratchPath('report.json', JSON.stringify(reportOf(rounds)))
}

describe.concurrent('compare --fail-above', () => {
  const files = [savedRun(1), savedRun(1.5)]

  test('passes a slowdown whose interval reaches the limit', async () => {
    expect(await runCli(['compare', ...files, '--fail-above', '1.48'])).toEqual({
      status: 0,
      stdout: expect.stringMatching(/^a +1\.50× \(1\.47–1\.53\) .* slower$/m),
      stderr: '',
    })
  })

  test('fails one beyond it, though nothing reads the output', async () => {
    const { status, stderr } = await piped(['compare', ...files, '--fail-above', '1.45'], ':').done
    expect([status, stderr]).toEqual([
      1,
      'error: B takes more than 1.45 times as long: a 1.50× (1.47–1.53).\n',
    ])
  })

  test('refuses a report of one process, which otherwise gets the ratio alone', async () => {
    const call = ['compare', files[0], savedRun(1.5, () => undefined)]
    expect((await runCli(call)).stdout).toMatch(/^a +1\.50× +1\.50× +no verdict$/m)
    expect(await runCli([...call, '--fail-above', '1.1'])).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/cannot judge a: one process.*--processes 5/),
    })
  })
})

describe.concurrent('bench', () => {
  const bench = ['bench', 'X25519/keygen', '--meter', 'model', '--window', '0.01', '--json']

  test('saves its rounds when Ctrl-C ends the reader too', async () => {
    const { child, output, done } = piped([...bench, '--rounds', '100000'], 'cat')
    await vi.waitUntil(() => /round ([3-9]|\d\d)/.test(output.stderr), 60_000)
    process.kill(-child.pid, 'SIGINT')
    const { status, stderr } = await done
    expect(status).toBe(130)
    expect(rescued(stderr).results[0].rounds).toBeGreaterThanOrEqual(2)
  })

  test('saves them, and fails, when the reader has gone', async () => {
    const { status, stderr } = await piped([...bench, '--rounds', '2'], ':').done
    expect([status, stderr]).toEqual([1, expect.stringContaining('closed the pipe')])
    expect(rescued(stderr).complete).toBe(true)
  })

  test('fails when a task stops the clock', async () => {
    const module = scratchPath('tasks.mjs', 'Date.now = () => 0; export default { a() {} }')
    const { status, stderr } = await runCli(['bench', module, '--rounds', '2', '--json'])
    expect([status, stderr]).toEqual([1, expect.stringMatching(/Every window of a.*Date\.now/)])
  })
})

test('a list that nothing reads is no failure', async () => {
  expect(await piped(['list'], ':').done).toMatchObject({ status: 0, stderr: '' })
})
