import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { Job } from '../../src/crypto/pool/job.js'
import { b163 } from '../../src/entries/b163.js'
import { p256 } from '../../src/entries/index.js'
import { createPool } from '../../src/entries/pool.js'
import { abiVersion } from '../../src/generated/abi-version.js'
import { allCurves } from '../../src/generated/all-curves.js'

const pool = createPool({ workers: 2 })
const folder = mkdtempSync(join(tmpdir(), 'curvewatt-'))
afterEach(() => vi.useRealTimers())
afterAll(async () => {
  await pool.close()
  rmSync(folder, { recursive: true })
})

const { secretKey } = p256.keygen()
const peers = Array.from({ length: 3000 }, () => p256.keygen().publicKey)
const expected = p256.deriveSecrets(secretKey, peers)

function scriptFile(name, text) {
  writeFileSync(join(folder, name), text)
  return join(folder, name)
}

test.each(allCurves)('$name gives what deriveSecrets gives, bad keys too', async (curve) => {
  const own = curve.keygen().secretKey
  const keys = Array.from({ length: 9 }, () => curve.keygen().publicKey)
  keys[2] = keys[2].subarray(1)
  if (!('convertPublicKey' in curve)) keys[5].fill(0)
  else keys[5].fill(255, 1)
  const secrets = await pool.deriveSecrets(curve, own, keys)
  expect(secrets).toEqual(curve.deriveSecrets(own, keys))
  expect(secrets.flatMap((secret, i) => (secret ? [] : [i]))).toEqual([2, 5])
})

test('passes on the form and the cofactor', async () => {
  const own = b163.keygen().secretKey
  const key = b163.convertPublicKey(b163.keygen().publicKey, 'collapsed')
  const options = { form: 'collapsed', cofactor: true }
  expect(await pool.deriveSecrets(b163, own, [key], options)).toEqual([
    b163.deriveSecret(own, key, options),
  ])
})

test('reports progress, and serves overlapping calls from copies of their arguments', async () => {
  const seen = []
  const [key, keys] = [secretKey.slice(), peers.map((peer) => peer.slice())]
  const calls = [
    pool.deriveSecrets(p256, key, keys, { onProgress: (progress) => seen.push(progress) }),
    pool.deriveSecrets(p256, key, keys.slice(0, 5)),
    pool.deriveSecrets(p256, key, []),
  ]
  for (const bytes of [key, ...keys]) bytes.fill(0)
  expect(await Promise.all(calls)).toEqual([expected, expected.slice(0, 5), []])
  expect(seen.length).toBeGreaterThan(2)
  expect(seen).toEqual(seen.toSorted((a, b) => a.done - b.done))
  expect(seen.at(-1)).toEqual({ done: 3000, total: 3000 })
})

test('an abort or a throwing callback rejects its call alone', async () => {
  const controller = new AbortController()
  const onProgress = vi.fn(() => controller.abort(new Error('enough')))
  const options = { signal: controller.signal, onProgress }
  await expect(pool.deriveSecrets(p256, secretKey, peers, options)).rejects.toThrow('enough')
  await expect(pool.deriveSecrets(p256, secretKey, peers, options)).rejects.toThrow('enough')
  const throwing = { onProgress: () => JSON.parse('{') }
  await expect(pool.deriveSecrets(p256, secretKey, peers, throwing)).rejects.toThrow(SyntaxError)
  expect(await pool.deriveSecrets(p256, secretKey, peers)).toEqual(expected)
  expect(onProgress).toHaveBeenCalledOnce()
})

test('a call that is rejected leaves none of its secrets behind', async () => {
  const jobs = vi.spyOn(Job.prototype, 'runNextTask')
  const controller = new AbortController()
  const options = { signal: controller.signal, onProgress: () => controller.abort() }
  await expect(pool.deriveSecrets(p256, secretKey, peers, options)).rejects.toThrow()
  const [job] = jobs.mock.contexts
  await Promise.all(jobs.mock.results.map(({ value }) => value))
  jobs.mockRestore()
  const held = [job.secretKey, job.plan.records]
  expect(job.done).toBeGreaterThan(512)
  expect(held.filter((bytes) => bytes.some(Boolean))).toEqual([])
})

test('bad arguments reject with the errors of the curve', async () => {
  const codeOf = (...call) => pool.deriveSecrets(...call).catch(({ code }) => code)
  expect(await codeOf(p256, new Uint8Array(32), peers)).toBe('invalid-secret-key')
  expect(await codeOf(p256, new Uint8Array(32), [])).toBe('invalid-secret-key')
  expect(await codeOf(p256, secretKey.subarray(1), peers)).toBe('wrong-length')
  expect(await codeOf('P-256', secretKey, peers)).toBe('wrong-type')
  expect(await codeOf(p256, secretKey, peers, { signal: new AbortController() })).toBe('wrong-type')
  expect(await codeOf(p256, secretKey, peers, { onProgress: true })).toBe('wrong-type')
  expect(() => createPool({ workers: 0 })).toThrow(/workers must be/)
  for (const options of [4, null]) expect(() => createPool(options)).toThrow(/must be an object/)
})

test('closing rejects running calls and later ones', async () => {
  const brief = createPool()
  const running = brief.deriveSecrets(p256, secretKey, peers).catch(({ code }) => code)
  await brief.close()
  expect(await running).toBe('pool-closed')
  await expect(brief.deriveSecrets(p256, secretKey, peers)).rejects.toMatchObject({
    code: 'pool-closed',
  })
})

test('a worker that dies rejects the call, and is replaced', async () => {
  const real = new URL('../../dist/pool-worker.js', import.meta.url)
  const workerUrl = scriptFile(
    'mortal.mjs',
    `import { parentPort } from 'node:worker_threads'
    parentPort.postMessage = ((post) => (reply) =>
      reply.records.length === 13 * 65 ? process.exit(3) : post(reply)
    )(parentPort.postMessage.bind(parentPort))
    await import('${real}')`,
  )
  const mortal = createPool({ workers: 1, workerUrl })
  const derive = (count) => mortal.deriveSecrets(p256, secretKey, peers.slice(0, count))
  expect(await derive(4)).toEqual(expected.slice(0, 4))
  await expect(derive(13)).rejects.toMatchObject({ code: 'worker-failed' })
  expect(await derive(4)).toEqual(expected.slice(0, 4))
  await mortal.close()
})

test('messages that are no replies, as under node --watch, never stand in for one', async () => {
  const real = new URL('../../dist/pool-worker.js', import.meta.url)
  const workerUrl = scriptFile(
    'talkative.mjs',
    `import { parentPort } from 'node:worker_threads'
    const post = parentPort.postMessage.bind(parentPort)
    parentPort.postMessage = (reply) => {
      for (const message of [{ 'watch:import': [] }, 'ready', null, reply]) post(message)
    }
    await import('${real}')`,
  )
  const talkative = createPool({ workers: 1, workerUrl })
  const calls = [0, 1, 2].map((i) => talkative.deriveSecrets(p256, secretKey, [peers[i]]))
  expect((await Promise.all(calls)).flat()).toEqual(expected.slice(0, 3))
  await talkative.close()
})

test('a worker that is missing or silent rejects the call', async () => {
  const missing = createPool({ workerUrl: join(folder, 'missing.js') })
  await expect(missing.deriveSecrets(p256, secretKey, peers)).rejects.toThrow(/workerUrl/)

  vi.useFakeTimers()
  const silent = createPool({ workerUrl: scriptFile('silent.mjs', 'setInterval(() => {}, 1000)') })
  const call = silent.deriveSecrets(p256, secretKey, peers).catch(({ message }) => message)
  await vi.advanceTimersByTimeAsync(20_000)
  expect(await call).toMatch(/silent for 20 seconds/)
  await Promise.all([missing.close(), silent.close()])
})

test('an abort from the last progress report gives no wiped secrets', async () => {
  const controller = new AbortController()
  const options = { signal: controller.signal, onProgress: () => controller.abort() }
  await expect(pool.deriveSecrets(p256, secretKey, [peers[0]], options)).rejects.toThrow(/abort/)
})

/** A pool whose real workers can be counted. */
function countedPool(workers) {
  const alive = new Set()
  const count = (worker) => alive.add(worker.on('exit', () => alive.delete(worker)))
  process.on('worker', count)
  onTestFinished(() => process.off('worker', count))
  return { alive, ...createPool({ workers }) }
}

test('a pool starts only the workers that its work can use, and ends idle ones', async () => {
  const { alive, deriveSecrets, close } = countedPool(32)
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  expect(await deriveSecrets(p256, secretKey, peers.slice(0, 40))).toEqual(expected.slice(0, 40))
  expect(alive.size).toBe(1)
  expect(await deriveSecrets(p256, secretKey, peers.slice(0, 301))).toEqual(expected.slice(0, 301))
  expect(alive.size).toBe(3)
  const exits = [...alive].map((worker) => once(worker, 'exit'))
  vi.advanceTimersByTime(5000)
  await Promise.all(exits)
  expect(await deriveSecrets(p256, secretKey, peers.slice(0, 2))).toEqual(expected.slice(0, 2))
  expect(alive.size).toBe(1)
  await close()
})

test('a worker script of another version is refused by name', async () => {
  const script = readFileSync(new URL('../../dist/pool-worker.js', import.meta.url), 'utf8')
  const workerUrl = scriptFile('stale.cjs', script.replaceAll(abiVersion, 'another'))
  const stale = createPool({ workerUrl })
  await expect(stale.deriveSecrets(p256, secretKey, [peers[0]])).rejects.toMatchObject({
    code: 'worker-stale',
    message: expect.stringContaining('curvewatt/pool-worker.js'),
  })
  await stale.close()
})

test('an idle pool lets the process end', () => {
  const dist = new URL('../../dist/esm/', import.meta.url)
  const script = `import { createPool } from '${dist}pool.js'
    import { p256 } from '${dist}p256.js'
    const { secretKey, publicKey } = p256.keygen()
    console.log((await createPool().deriveSecrets(p256, secretKey, [publicKey]))[0].length)`
  const options = { timeout: 60_000, encoding: 'utf8' }
  expect(execFileSync(process.execPath, ['--input-type=module', '-e', script], options)).toBe(
    '32\n',
  )
})
