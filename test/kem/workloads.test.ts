import { expect, test } from 'vitest'
import { ml_kem768 } from '../../src/entries/ml-kem.js'
import { selectWorkloads } from '../../src/entries/workloads.js'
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

test('the default run has the steps of ML-KEM-768 and X-Wing', () => {
  const ours = selectWorkloads([], listed).filter(({ family }) => family === 'kem')
  const steps = ['keygen', 'encapsulate', 'decapsulate']
  expect(ours.map(({ id }) => id)).toEqual(
    ['ML-KEM-768', 'MLKEM768-X25519'].flatMap((name) => steps.map((step) => `${name}/${step}`)),
  )
})

test("each of the platform's workloads is the rival of one of ours", () => {
  const rivals = listed.filter(({ family }) => family === 'platform-kem')
  expect(rivals.map(({ id }) => id)).toContain('ML-KEM-768/node/decapsulate')
  for (const { rivalOf } of rivals) expect(listed.map(({ id }) => id)).toContain(rivalOf)
})

const noble = nobleOf(ml_kem768)
const rivalWith = (changes) =>
  platformKemEntries(
    'ML-KEM-768',
    { id: 'other', title: 'another', hasKems: true },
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
