import { chmodSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { readReport } from '../../src/entries/measure.js'
import { servePage } from '../../src/node/browser/page-server.js'
import { PageFiles } from '../../src/node/remote/page-files.js'
import { withCode } from '../measure/support.js'
import { scratchPath, startProcess } from '../support/cli.js'
import { programPath } from '../support/optional.js'
import { firstFew, IN_CI, longTest } from '../support/sweeps.js'
import { builtCommand, onTerminal, runningProcesses } from './support.js'

const checkout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url))
const hasChromium = programPath('chromium', 'chromium-browser', 'google-chrome')
const brief = ['--rounds', '2', '--window', '0.005']
const endless = ['--rounds', '99999', '--window', '0.005']

/** An application's folder with these files. */
function application(files = {}) {
  const folder = scratchPath('app')
  mkdirSync(join(folder, 'node_modules'), { recursive: true })
  mkdirSync(join(folder, 'tmp'))
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text)
  return folder
}

function install(folder, name) {
  symlinkSync(checkout(`node_modules/${name}`), join(folder, 'node_modules', name))
}

function start(folder, args, env = {}) {
  const options = {
    cwd: folder,
    ...onTerminal({ TMPDIR: join(folder, 'tmp'), NODE_PATH: '', ...env }),
  }
  const call = [builtCommand, ...args, '--meter', 'model', '--json']
  return startProcess(process.execPath, call, options)
}

/** Waits for two rounds, and gives a function that lists what is left of the browser. */
async function midway({ child, output }) {
  await vi.waitUntil(() => output.stderr.includes('round 3 of'), 120_000)
  const groups = runningProcesses().flatMap(({ parent, group }) =>
    parent === child.pid ? group : [],
  )
  const left = () => runningProcesses().filter(({ group }) => groups.includes(group))
  expect(left().length).toBeGreaterThan(2)
  return left
}

describe.runIf(hasChromium)('in Chromium', () => {
  test('a plain module runs, and a crash keeps the finished rounds', async () => {
    const folder = application({
      'title.mjs': 'export const title = () => document.title',
      'tasks.mjs': `import { x25519 } from 'curvewatt/x25519'
        import { title } from './title.mjs'
        export default { title, key: () => x25519.keygen() }`,
    })
    const started = start(folder, ['bench', 'tasks.mjs', '--browser', 'chromium', ...endless])
    const left = await midway(started)
    for (const { pid, command } of left()) {
      if (command.includes('--type=renderer')) process.kill(pid, 'SIGKILL')
    }
    const { status, stdout, stderr } = await started.done
    expect([status, stderr]).toEqual([1, expect.stringContaining('error: Chromium crashed')])
    const { results, machine } = readReport(stdout)
    expect(results.map(({ workload }) => workload)).toEqual(['title', 'key'])
    expect(machine).toMatchObject({ runtime: expect.stringMatching(/^Chromium \d+/) })
    expect([left(), readdirSync(join(folder, 'tmp'))]).toEqual([[], []])
  })

  longTest("a module's packages need the application's esbuild", async () => {
    const folder = application({
      'tasks.mjs': `import { number, parse } from 'valibot'
        export default { parse: () => parse(number(), 1) }`,
    })
    install(folder, 'valibot')
    const call = ['bench', 'tasks.mjs', '--browser', 'chromium']
    expect(await start(folder, [...call, ...brief]).done).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/tasks\.mjs: .*"valibot".*npm install --save-dev esbuild/s),
    })

    install(folder, 'esbuild')
    const started = start(folder, [...call, ...endless])
    const left = await midway(started)
    // Even a command that gets no chance to tidy up leaves nothing.
    await started.stop()
    await vi.waitUntil(() => left().length + readdirSync(join(folder, 'tmp')).length === 0, 30_000)
  })
})

test.runIf(IN_CI && programPath('xvfb-run'))('reproduce runs in WebKit', async () => {
  const folder = application()
  const { status, stdout } = await start(folder, [
    'reproduce',
    'antao',
    '--browser',
    'webkit',
    ...brief,
  ]).done
  const { complete, papers } = JSON.parse(stdout)
  expect([status, complete, readdirSync(join(folder, 'tmp'))]).toEqual([0, true, []])
  expect(papers[0].report.machine.runtime).toMatch(/^WebKit \d+\.\d+/)
})

test.concurrent.each(
  firstFew(1, [
    [undefined, /Firefox was not found: FIREFOX is set to .*browser, which is not a program/],
    ['echo no display >&2; sleep 0.2; exit 3', /Firefox exited with status 3.*no display/s],
    ['trap "" TERM; sleep 600', /Firefox hung while starting/],
  ]),
)('a browser that is %j gets a clear error', async (script, message) => {
  const folder = application(script && { browser: `#!/bin/sh\n${script}\n` })
  const program = join(folder, 'browser')
  if (script) chmodSync(program, 0o755)
  const call = ['bench', 'P-256/derive', '--browser', 'firefox', '--timeout', '3']
  const result = await start(folder, call, { FIREFOX: program }).done
  expect(result).toEqual({ status: 1, stdout: '', stderr: expect.stringMatching(message) })
  expect(runningProcesses().filter(({ command }) => command.includes(folder))).toEqual([])
})

test("the page's server admits only the first visitor", async () => {
  const { url, close } = await servePage((_path, _request, response) => response.end('inside'))
  onTestFinished(close)
  const visit = (path, headers = {}) => fetch(new URL(path, url), { headers, redirect: 'manual' })
  const [cookie] = (await visit(url)).headers.get('set-cookie').split(';')
  expect(await (await visit('/', { cookie })).text()).toBe('inside')
  for (const path of ['/', url]) expect((await visit(path)).status).toBe(403)
})

test('the page gets what its module names, and no dot file or file from elsewhere', async () => {
  const outside = `../${basename(scratchPath('outside.json', '2'))}`
  const folder = application({
    'tasks.mjs': `import './part.mjs'; fetch('./.env'); fetch("${outside}"); fetch(\`tmp/\${name}\`)`,
    'part.mjs': "fetch(new URL('data.json', import.meta.url))",
    ...Object.fromEntries(['data.json', 'key.pem', '.env', 'tmp/a', 'tmp/.b'].map((n) => [n, '1'])),
  })
  const files = new PageFiles(checkout('dist/esm'))
  const url = await files.addModule(join(folder, 'tasks.mjs'))
  const served = []
  for (const name of [
    'tasks.mjs',
    'part.mjs',
    'data.json',
    'tmp/a',
    'key.pem',
    '.env',
    'tmp/.b',
    outside,
  ]) {
    if (await files.read(url.replace('tasks.mjs', name))) served.push(name)
  }
  // The checkout's esbuild has bundled part.mjs into the module.
  expect(served).toEqual(['tasks.mjs', 'data.json', 'tmp/a'])
  expect(() => new PageFiles(folder)).toThrow(withCode('page-not-built'))
})

test("nothing in the browser's arguments admits another user", async () => {
  const folder = application({
    // It reports its arguments, and the modes of its start page and of that page's folder.
    browser: `#!/bin/sh
      page=$(echo "$@" | sed 's|.*file://||')
      ls -ld "$page" "$(dirname "$page")" | cut -c 1-10
      echo "$@"`,
  })
  const program = join(folder, 'browser')
  chmodSync(program, 0o755)
  const call = ['bench', 'P-256/derive', '--browser', 'firefox']
  const { stderr } = await start(folder, call, { FIREFOX: program }).done
  expect(stderr).toMatch(/drwx-{6}\n-rw-{7}\n--headless .* file:/)
  expect(stderr).not.toContain('127.0.0.1')
})
