import {
  closeSync,
  linkSync,
  mkdirSync,
  openSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { p256 } from '../../src/entries/index.js'
import { runCli, scratchPath, startCli } from '../support/cli.js'
import { nodePair } from './support.js'

const own = nodePair(p256)
const files = { 'a.pem': own.pem, 'b.pub': nodePair(p256).publicPem, 'copy.pem': own.pem }

function folderOfKeys() {
  const folder = scratchPath('keys')
  mkdirSync(folder)
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content)
  symlinkSync('a.pem', join(folder, 'soft'))
  symlinkSync('.', join(folder, 'here'))
  linkSync(join(folder, 'a.pem'), join(folder, 'hard'))
  return folder
}

function expectNothingLost(result, folder) {
  expect(result).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(/also the input/) })
  for (const [name, content] of Object.entries(files)) {
    expect(readFileSync(join(folder, name), 'utf8')).toBe(content)
  }
}

test.each([
  'pubkey a.pem --out a.pem --force',
  'pubkey a.pem --out a.pem',
  'pubkey --key ./a.pem --out here/here/a.pem --force',
  'pubkey a.pem --out soft --force',
  'pubkey soft --out hard --force',
  'derive --key a.pem --peer b.pub --out a.pem --force',
  'derive --key a.pem --peer b.pub --out b.pub --force',
])('%s is refused', async (line) => {
  const cwd = folderOfKeys()
  expectNothingLost(await runCli(line.split(' '), { cwd }), cwd)
})

test('so is the file behind standard input, redirected or piped', async () => {
  const cwd = folderOfKeys()
  const args = ['pubkey', '--out', 'a.pem', '--force']
  const file = openSync(join(cwd, 'a.pem'))
  expectNothingLost(await startCli(args, { cwd, stdio: [file, 'pipe', 'pipe'] }).done, cwd)
  closeSync(file)
  expectNothingLost(await runCli(args, { cwd, input: own.pem }), cwd)
})

test('a copy of the input may be replaced', async () => {
  const cwd = folderOfKeys()
  await runCli(['pubkey', 'a.pem', '--out', 'copy.pem', '--force'], { cwd })
  expect(readFileSync(join(cwd, 'copy.pem'), 'utf8')).toBe(own.publicPem)
})
