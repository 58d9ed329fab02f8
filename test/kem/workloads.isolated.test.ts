import { afterEach, describe, expect, test, vi } from 'vitest'
import { ml_kem768 } from '../../src/entries/ml-kem.js'
import { listWorkloads, loadWorkloads, selectWorkloads } from '../../src/entries/workloads.js'
import { listNodeWorkloads } from '../../src/node/node-workloads.js'
import { platformKemEntries } from '../../src/study/workloads/platform-kem.js'
import { kemNamed, nobleOf } from './support.js'

const listed = listNodeWorkloads()

test.each(listed.filter(({ family }) => family === 'kem'))(
  '$id passes its check and varies its input',
  async ({ id, load }) => {
    const { run, bytesSent } = await load()
    expect(run()).not.toEqual(run())
    const { lengths } = nobleOf(kemNamed(id.split('/')[0]))
    const both = lengths.publicKey + lengths.cipherText
    expect(bytesSent).toBe(id.endsWith('/exchange') ? both : undefined)
  },
)

test("each of the platform's workloads is the rival of one of ours", () => {
  const rivals = listed.filter(({ family }) => family === 'platform-kem')
  expect(rivals.map(({ id }) => id)).toContain('ML-KEM-768/node/decapsulate')
  for (const { rivalOf } of rivals) expect(listed.map(({ id }) => id)).toContain(rivalOf)
})

describe('a KEM that the platform lacks', () => {
  afterEach(() => vi.unstubAllGlobals())
  const platformKems = (entries) => [
    ...new Set(
      entries.filter(({ family }) => family === 'platform-kem').map(({ id }) => id.split('/')[0]),
    ),
  ]

  test('does not stop a program that loads all of WebCrypto, or its part of the default run', async () => {
    const isWebCrypto = ({ id }) => id.includes('/webcrypto/')
    for (const entries of [
      listWorkloads(),
      selectWorkloads(['*/webcrypto']),
      selectWorkloads([]),
    ]) {
      expect(await loadWorkloads(entries.filter(isWebCrypto))).toHaveProperty([
        'P-256/webcrypto/exchange',
      ])
    }
  })

  test('is left out, where the platform has others', () => {
    vi.stubGlobal('crypto', { subtle: { encapsulateBits() {} } })
    vi.stubGlobal('SubtleCrypto', { supports: (_, name) => name === 'ML-KEM-768' })
    for (const entries of [listWorkloads(), selectWorkloads(['*/keygen']), selectWorkloads([])]) {
      expect(platformKems(entries)).toEqual(['ML-KEM-768'])
    }
  })

  test('says what is missing when it is asked for by name', async () => {
    vi.stubGlobal('crypto', { getRandomValues: crypto.getRandomValues.bind(crypto) })
    await expect(loadWorkloads(selectWorkloads(['ML-KEM-768/webcrypto']))).rejects.toMatchObject({
      code: 'workload-unavailable',
      message: expect.stringContaining('no WebCrypto with key encapsulation'),
    })
  })
})

const noble = nobleOf(ml_kem768)
const rivalWith = (changes) =>
  platformKemEntries(
    'ML-KEM-768',
    { id: 'other', title: 'another', has: () => true },
    { ...noble, importSeed: (seed) => noble.keygen(seed).secretKey, ...changes },
  )

test('a rival runs every step', async () => {
  for (const entry of rivalWith({})) {
    const { run } = await entry.load()
    expect(await run()).not.toEqual(await run())
  }
})

test.each([
  ['wrong-result', { decapsulate: () => new Uint8Array(32) }],
  ['wrong-result', { encapsulate: () => noble.encapsulate(noble.keygen().publicKey) }],
  ['wrong-result', { importSeed: () => noble.keygen().secretKey }],
  ['workload-unavailable', { keygen: () => Promise.reject(new Error('Unrecognized name')) }],
])('a rival that is wrong or absent gives %s', async (code, changes) => {
  await expect(rivalWith(changes)[0].load()).rejects.toMatchObject({ code })
})
