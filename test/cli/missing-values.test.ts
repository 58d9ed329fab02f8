import { mkdirSync, readdirSync } from 'node:fs'
import { Command } from 'commander'
import { expect, test } from 'vitest'
import { refuseFlagsAsValues } from '../../src/cli/options.js'
import { runCli, scratchPath } from '../support/cli.js'
import { IN_CI } from '../support/sweeps.js'

function emptyFolder() {
  const folder = scratchPath('folder')
  mkdirSync(folder)
  return folder
}

test('no command takes a flag for a value', async () => {
  const help = (await runCli(['--help'])).stdout.split('Commands:')[1]
  const commands = help.match(/(?<=^ {2})[a-z-]+/gm).filter((name) => name !== 'help')
  expect(commands).toContain('bench')
  for (const name of IN_CI ? commands : ['bench', 'derive']) {
    const usage = (await runCli([name, '--help'])).stdout
    const flag = usage.match(/(?<=^ {2}(?:-\w, )?)--[a-z-]+(?= <)/gm)?.at(-1)
    if (!flag) continue
    expect(await runCli([name, flag, '--json'], { cwd: emptyFolder() })).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(`${flag} .*--json`),
    })
  }
})

test('keygen --out --force writes nothing, and the remedy names such a file', async () => {
  const cwd = emptyFolder()
  const { status, stderr } = await runCli(['keygen', '--out', '--force'], { cwd })
  expect([status, readdirSync(cwd)]).toEqual([2, []])
  await runCli(['keygen', /write (\S+)/.exec(stderr)[1]], { cwd })
  expect(readdirSync(cwd)).toEqual(['--force'])
})

test('nor does the companion take a flag for a value', async () => {
  const result = await runCli(['--powercap-root', '--help'], { program: 'curvewatt-rapl' })
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('--powercap-root') })
})

function check(line) {
  const command = new Command().option('-o, --out <file>').option('--force')
  refuseFlagsAsValues(command)
  return () => command.parseOptions(line.split(' '))
}

test.each(['--force', '--froce', '-force', '--format=hex', '-h', '--'])(
  '%s is no value',
  (word) => {
    expect(check(`--out ${word}`)).toThrow('--out needs a value')
    expect(check(`--force -o ${word} x`)).toThrow('--out needs a value')
  },
)

test.each(['-o -', '-o -2.5', '-o -1e-3', '-o -key.pem', '-- -o --force'])('%s passes', (words) =>
  expect(check(words)).not.toThrow(),
)
