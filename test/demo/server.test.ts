import { once } from 'node:events'
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { request } from 'node:http'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { PassThrough } from 'node:stream'
import { text } from 'node:stream/consumers'
import { beforeAll, expect, onTestFinished, test } from 'vitest'
import { startDemoServer } from '../../src/node/demo-server.js'
import { livePowercap, writeTree } from '../measure/powercap.js'
import { recorders, stepsOf } from '../measure/recorders.js'
import { replay, timedPieces } from '../measure/replay.js'
import { startCli } from '../support/cli.js'
import { installation } from './installation.js'

const zones = [{ id: 'intel-rapl:0', name: 'package-0', watts: 40 }]
let installed: ReturnType<typeof installation>

beforeAll(() => {
  installed = installation()
  mkdirSync(join(installed.page, 'assets'), { recursive: true })
  writeFileSync(join(installed.page, 'index.html'), '<p>the page')
  writeFileSync(join(installed.page, 'assets', 'a.js'), 'export {}')
  writeFileSync(join(installed.root, 'outside.txt'), 'not for the page')
  symlinkSync(join(installed.root, 'outside.txt'), join(installed.page, 'link.txt'))
}, 60_000)

/** Sends the path as it is written, which fetch would tidy. */
async function open(url, path, options = {}) {
  const { hostname, port } = new URL(url)
  const [response] = await once(request({ hostname, port, path, ...options }).end(), 'response')
  onTestFinished(() => void response.destroy())
  return response
}

const statusOf = async (...args) => (await open(...args)).statusCode
const jsonOf = async (...args) => JSON.parse(await text(await open(...args)))
const tokenOf = (url) => new URL(url).searchParams.get('token')
const bearing = (token) => ({ headers: { authorization: `Bearer ${token}` } })

async function* messagesOf(url) {
  const input = await open(url, '/relay/stream', bearing(tokenOf(url)))
  for await (const line of createInterface({ input })) yield JSON.parse(line)
}

test('serves the page on loopback, cross-origin isolated, until Ctrl-C', async () => {
  const { url, child, done } = await installed.serve(['--meter', 'model', '--watts', '7'])
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/)
  const response = await open(url, '/?anything')
  expect(await text(response)).toBe('<p>the page')
  expect(response.headers).toMatchObject({
    'content-type': 'text/html; charset=utf-8',
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'require-corp',
  })
  expect((await open(url, '/assets/a.js')).headers['content-type']).toContain('text/javascript')
  expect(await jsonOf(url, '/server.json')).toMatchObject({ watts: 7 })
  child.kill('SIGINT')
  expect((await done).status).toBe(0)
})

test('serves nothing outside its folder, and only to GET and HEAD', async () => {
  const { url } = await installed.serve()
  const paths = ['/../outside.txt', '/%2e%2e/outside.txt', '/assets/..%2f..%2foutside.txt']
  paths.push(
    '/..\\outside.txt',
    '/link.txt',
    `/${installed.root}/outside.txt`,
    '/assets',
    '/%',
    '//',
  )
  for (const path of paths) expect([path, await statusOf(url, path)]).toEqual([path, 404])
  expect(await statusOf(url, '/', { method: 'HEAD' })).toBe(200)
  expect(await statusOf(url, '/', { method: 'POST' })).toBe(405)
})

test('answers only its own host and origin', async () => {
  const { url } = await installed.serve()
  const { port, origin } = new URL(url)
  const statusWith = (headers) => statusOf(url, '/', { headers })
  expect(await statusWith({ origin })).toBe(200)
  expect(await statusWith({ host: `localhost:${port}` })).toBe(200)
  for (const host of [
    `site.example:${port}`,
    `localhost.example:${port}`,
    '127.0.0.1:1',
    'localhost',
  ]) {
    expect([host, await statusWith({ host })]).toEqual([host, 403])
  }
  for (const other of ['https://site.example', 'null', 'http://127.0.0.1:1']) {
    expect([other, await statusWith({ origin: other })]).toEqual([other, 403])
  }
})

test("keeps the meter behind this run's token", async () => {
  const { root } = await livePowercap(zones)
  const { url } = await installed.serve(['--powercap-root', root])
  const otherRun = await installed.serve(['--powercap-root', root])
  for (const options of [{}, bearing(''), bearing(tokenOf(otherRun.url))]) {
    expect(await statusOf(url, '/relay/stream', options)).toBe(403)
    expect(await statusOf(url, '/relay/clock', options)).toBe(403)
    const info = await jsonOf(url, '/server.json', options)
    expect(info).not.toHaveProperty('meter')
    expect(JSON.stringify(info)).not.toContain(tokenOf(url))
  }
  const { headers } = bearing(tokenOf(url))
  const foreign = { headers: { ...headers, origin: 'https://site.example' } }
  expect(await statusOf(url, '/relay/stream', foreign)).toBe(403)
  expect(await jsonOf(url, '/server.json', { headers })).toMatchObject({
    meter: { scope: 'package' },
  })
  const { value } = await messagesOf(url).next()
  expect(value.samples.at(-1)).toMatchObject({ time: expect.any(Number) })
})

test('says when counters stop, to the page and in the terminal', async () => {
  const powercap = await livePowercap(zones)
  const { url, output } = await installed.serve(['--powercap-root', powercap.root])
  await powercap.stop()
  let failure: string
  for await (const message of messagesOf(url)) failure = message.failure
  expect(failure).toMatch(/advanc/)
  await expect.poll(() => output.stderr, { timeout: 30_000 }).toContain(`error: ${failure}`)
  expect(await statusOf(url, '/')).toBe(200)
})

test('a companion that sends nothing is an error, not the model', async () => {
  const companion = startCli(['--powercap-root', writeTree({})], { program: 'curvewatt-rapl' })
  const { child, done } = installed.start(['--port', '0', '--meter', '-'])
  companion.child.stdout.pipe(child.stdin)
  expect(await done).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('companion ended'),
  })
})

test('relays a piped recorder, with its name and period', async () => {
  const input = new PassThrough()
  onTestFinished(() => void input.destroy())
  const trace = recorders['perf-stat'](stepsOf(0, 1200, 100, () => 12))
  replay(timedPieces('perf', trace).pieces, input)
  const { url } = await installed.serve(['--meter', '-'], { input })
  const { meter } = await jsonOf(url, '/server.json', bearing(tokenOf(url)))
  expect(meter).toMatchObject({ name: 'perf-stat', periodSeconds: expect.closeTo(0.1, 6) })
  const { value } = await messagesOf(url).next()
  expect(value.samples.at(-1).watts).toBeCloseTo(12, 3)
})

test('relays a battery with its capacity', async () => {
  const BAT0 = { type: 'Battery', status: 'Discharging', energy_full: 50e6, energy_now: 40e6 }
  const { url } = await installed.serve(['--power-supply-root', writeTree({ BAT0 })])
  const info = await jsonOf(url, '/server.json', bearing(tokenOf(url)))
  expect(info.gauge.capacityWattHours).toBe(50)
  expect((await messagesOf(url).next()).value.battery).toMatchObject({
    level: 0.8,
    charging: false,
  })
})

test('names a busy port, and a wrong one', async () => {
  const occupant = createServer().listen(0, '127.0.0.1')
  onTestFinished(() => void occupant.close())
  await once(occupant, 'listening')
  const { port } = occupant.address()
  const busy = await installed.start(['--meter', 'model', '--port', String(port)]).done
  expect(busy).toMatchObject({ status: 1, stdout: '' })
  expect(busy.stderr).toContain(
    `Port ${port} is in use by another program. Choose another with --port`,
  )
  expect((await installed.start(['--port', '70000']).done).status).toBe(2)
})

test('says so if the page has not been built', async () => {
  const started = startDemoServer({ folder: join(installed.root, 'absent'), port: 0 })
  await expect(started).rejects.toMatchObject({ code: 'demo-not-built' })
})
