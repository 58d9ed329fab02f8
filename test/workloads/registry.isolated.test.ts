import { createECDH } from 'node:crypto'
import { describe, expect, test, vi } from 'vitest'
import { loadWorkloads, selectWorkloads } from '../../src/entries/workloads.js'
import { listNodeWorkloads } from '../../src/node/node-workloads.js'
import { platformEntries } from '../../src/study/workloads/platform.js'
import { withCode } from '../measure/support.js'

const idsOf = (...patterns) => selectWorkloads(patterns, listNodeWorkloads()).map(({ id }) => id)

test('listing loads no WebAssembly, and gives each id once', async () => {
  const loaders = ['Module', 'Instance', 'compile', 'instantiate'].map((name) =>
    vi.spyOn(WebAssembly, name),
  )
  vi.resetModules()
  const ids = (await import('../../src/entries/workloads.js'))
    .listWorkloads()
    .map(({ id }) => id.toLowerCase())
  for (const loader of loaders) expect(loader).not.toHaveBeenCalled()
  vi.restoreAllMocks()
  expect(new Set(ids).size).toBe(ids.length)
})

describe('patterns', () => {
  test('take aliases, any case, leading segments and stars', () => {
    expect(idsOf('SECP256R1/Derive', 'p256/derive', 'sect163r2/keygen')).toEqual([
      'P-256/derive',
      'B-163/keygen',
    ])
    expect(idsOf('X-Wing/exchange')).toEqual(['MLKEM768-X25519/exchange'])
    expect(idsOf('P-384/node')).toEqual(['P-384/node/derive', 'P-384/node/exchange'])
    expect(idsOf('K-*3/derive-c*')).toEqual(
      ['163', '233', '283'].map((m) => `K-${m}/derive-collapsed`),
    )
    expect(idsOf('x25519')).toContain('X25519/webcrypto/derive')
  })

  test.each(['P-25', 'P-256/der', '', '(', 'P-256/collapsed'])('refuse %j', (pattern) => {
    expect(() => idsOf(pattern)).toThrow(withCode('unknown-workload'))
  })

  test('none is the default run, with the platform beside each main curve', () => {
    expect(idsOf().slice(0, 3)).toEqual(
      ['', 'webcrypto/', 'node/'].map((who) => `X25519/${who}exchange`),
    )
    expect(idsOf()).toEqual(expect.arrayContaining(['ML-KEM-768/exchange', 'p503/exchange']))
  })
})

describe('loading', () => {
  const entries = listNodeWorkloads().filter(({ family }) =>
    ['exchange', 'platform'].includes(family),
  )

  test.each(entries.map((entry) => [entry.id, entry]))(
    '%s passes its check and varies its input',
    async (id, entry) => {
      const { run, operations } = await entry.load()
      const [first, second] = [await run(), await run()]
      if (id.endsWith('batch')) expect(new Set(first.map(String)).size).toBe(operations)
      else expect(first).not.toEqual(second)
    },
  )

  test('gives the bytes of each encoding', async () => {
    const loaded = await loadWorkloads(
      selectWorkloads(['P-521/derive', 'B-163/derive', 'X25519/derive']),
    )
    expect(Object.values(loaded).map(({ wireBytes }) => wireBytes)).toEqual([
      { uncompressed: 133, compressed: 67, compact: 66 },
      { uncompressed: 43, compressed: 22, collapsed: 21 },
      { raw: 32 },
    ])
  })

  test('gives the bytes of a whole exchange, in both directions', async () => {
    const names = ['P-256', 'X25519', 'B-163', 'p503', 'P-256/webcrypto']
    const loaded = await loadWorkloads(selectWorkloads(names.map((name) => `${name}/exchange`)))
    expect(Object.values(loaded).map(({ bytesSent }) => bytesSent)).toEqual([66, 64, 44, 756, 130])
  })

  test('refuses a platform that derives another secret, or has no such curve', async () => {
    const load = (makeKey) => platformEntries('P-256', { id: 'other' }, makeKey)[0].load()
    const publicKey = createECDH('prime256v1').generateKeys()
    await expect(load(() => ({ publicKey, derive: () => new Uint8Array(32) }))).rejects.toThrow(
      withCode('wrong-result'),
    )
    await expect(load(() => createECDH('none'))).rejects.toThrow(withCode('workload-unavailable'))
  })
})
