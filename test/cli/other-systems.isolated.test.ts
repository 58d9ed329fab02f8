/** Windows, macOS and Snap, as folders and scripts that stand in for their browsers. */
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { findBrowser } from '../../src/node/browser/find.js'
import { launchBrowser } from '../../src/node/browser/launch.js'
import { scratchPath } from '../support/cli.js'

/** Pretends to be that system for one test, and gives a function that installs a program. */
function onSystem(platform) {
  const root = scratchPath('system')
  const real = Object.getOwnPropertyDescriptor(process, 'platform')
  Object.defineProperty(process, 'platform', { value: platform })
  const folders = ['PATH', 'HOME', 'ProgramFiles', 'ProgramFiles(x86)', 'LOCALAPPDATA']
  for (const variable of folders) vi.stubEnv(variable, join(root, variable))
  for (const variable of ['CHROMIUM', 'FIREFOX', 'WEBKIT_DRIVER']) vi.stubEnv(variable, '')
  onTestFinished(() => {
    Object.defineProperty(process, 'platform', real)
    vi.unstubAllEnvs()
  })
  return (path, script = '#!/bin/sh\necho "$@"\n/bin/sleep 0.1') => {
    const program = join(root, path)
    mkdirSync(dirname(program), { recursive: true })
    writeFileSync(program, script, { mode: 0o755 })
    return program
  }
}

/** The error with which a stand-in's run ends. It quotes what the stand-in printed. */
async function lastWords(name) {
  const { lost, close } = await launchBrowser(name, 'http://127.0.0.1/')
  await vi.waitUntil(() => lost.aborted, 30_000)
  await close()
  return lost.reason.message
}

test.each([
  ['win32', 'chromium', 'LOCALAPPDATA/Google/Chrome/Application/chrome.exe'],
  ['win32', 'chromium', 'ProgramFiles(x86)/Google/Chrome/Application/chrome.exe'],
  ['win32', 'chromium', 'PATH/chrome.exe'],
  ['win32', 'firefox', 'ProgramFiles/Mozilla Firefox/firefox.exe'],
  ['darwin', 'firefox', 'HOME/Applications/Firefox.app/Contents/MacOS/firefox'],
])('on %s, %s is found at %s', (platform, name, path) => {
  const install = onSystem(platform)
  install('ProgramFiles(x86)/Microsoft/Edge/Application/msedge.exe')
  const program = install(path)
  expect(findBrowser(name)).toBe(program)
})

test("on Windows, Firefox's launcher is told to wait", async () => {
  onSystem('win32')('PATH/firefox.exe')
  expect(await lastWords('firefox')).toContain('--wait-for-browser')
})

test.each([
  [
    'a link to snap',
    (install) => symlinkSync(install('PATH/snap'), join(process.env.PATH, 'firefox')),
  ],
  [
    "Ubuntu's script",
    (install) =>
      install('PATH/firefox', '#!/bin/sh\necho "$@"; /bin/sleep 0.1; exit\nexec /snap/bin/firefox'),
  ],
])('a Snap behind %s gets a profile that it can see', async (_, arrange) => {
  arrange(onSystem('linux'))
  const [, profile] = /--profile (\S+)/.exec(await lastWords('firefox'))
  expect(dirname(profile)).toBe(join(process.env.HOME, 'snap/firefox/common'))
  expect(existsSync(profile)).toBe(false)
})

test("Safari's refusal names the command that enables its driver", async () => {
  const driver = `#!${process.execPath}
    require('http').createServer((request, response) => {
      response.statusCode = request.url === '/status' ? 200 : 500
      response.end('{ "value": { "message": "Remote automation is off." } }')
    }).listen(process.argv[2].split('=')[1], '127.0.0.1')`
  vi.stubEnv('WEBKIT_DRIVER', onSystem('darwin')('PATH/safaridriver', driver))
  expect(await lastWords('webkit')).toMatch(/automation is off\. .*safaridriver --enable/)
})
