/** What users saved with any release opens whole, with the same values. New fields pass. */
import { readdirSync, readFileSync } from 'node:fs'
import { parse } from 'csv-parse/sync'
import { describe, expect, test } from 'vitest'
import { fromHex, toHex } from '../support/bytes.js'
import { run } from './run.js'
import { load, root, storedJson, storedPath } from './support.js'

const { exportKey, importKey } = await load('keys')
const { readReport, reportToCsv } = await load('measure')

const releases = readdirSync(storedPath('files'))
const curveKeys = releases.flatMap((release) =>
  Object.entries(storedJson(`files/${release}/keys.json`)).map((entry) => [release, ...entry]),
)

describe.each(curveKeys)('keys of %s on %s', async (_, id, stored) => {
  const curve = (await load(id))[id]
  const publicPart = { curve, publicKey: fromHex(stored.publicKey) }
  const key = { ...publicPart, secretKey: fromHex(stored.secretKey) }

  test('every file is read, and written again byte for byte', () => {
    for (const [format, saved] of Object.entries(stored.files)) {
      const isJwk = format.startsWith('jwk')
      const file = isJwk || format.endsWith('-pem') ? saved : fromHex(saved)
      const onDisk = Buffer.from(isJwk ? `${JSON.stringify(file, null, 2)}\n` : file)
      expect(importKey(curve, onDisk), format).toEqual(format.startsWith('spki') ? publicPart : key)
      expect(exportKey(key, isJwk ? 'jwk-secret' : format), format).toEqual(file)
    }
  })

  test('raw keys are read in every spelling and form, and give the same secret', () => {
    const spellings = (digits) => {
      const raw = Buffer.from(digits, 'hex')
      return [raw, ...['hex', 'base64', 'base64url'].map((name) => `${raw.toString(name)}\n`)]
    }
    for (const file of spellings(stored.secretKey)) {
      expect(importKey(curve, file, { type: 'secret' })).toEqual(key)
    }
    for (const [name, point] of [['plain', stored.publicKey], ...Object.entries(stored.points)]) {
      const form = name === 'compact' || name === 'collapsed' ? name : undefined
      for (const file of spellings(point)) {
        const { publicKey } = importKey(curve, file, { type: 'public', form })
        // A compact key has no y.
        if (form !== 'compact') expect(toHex(publicKey), name).toBe(stored.publicKey)
        else expect(toHex(curve.convertPublicKey(publicKey, form))).toBe(point)
      }
      const secret = curve.deriveSecret(key.secretKey, fromHex(point), { form })
      expect(toHex(secret), name).toBe(stored.secretWithItself)
      if (name !== 'plain') expect(toHex(curve.convertPublicKey(key.publicKey, name))).toBe(point)
    }
  })
})

test.each(Object.entries(storedJson('files/0.2.0/kem-keys.json')))(
  'every key file of %s is read, and decapsulates as it did',
  async (id, { entry, secretFiles, publicFiles, publicKey, cipherText, sharedSecret }) => {
    const kem = (await load(entry))[id]
    for (const file of secretFiles) {
      const { secretKey } = importKey(kem, Buffer.from(file), { type: 'secret' })
      expect(toHex(kem.decapsulate(fromHex(cipherText), secretKey))).toBe(sharedSecret)
    }
    for (const file of publicFiles) expect(toHex(importKey(kem, file).publicKey)).toBe(publicKey)
  },
)

/** For toMatchObject: the same value, but for rounding in the last digits of its numbers. */
function nearly(value) {
  if (typeof value === 'number') {
    const isNear = (other) => Math.abs(other - value) <= 1e-9 * Math.abs(value)
    return expect.toSatisfy(isNear, `near ${value}`)
  }
  if (Array.isArray(value)) return value.map(nearly)
  if (value === null || typeof value !== 'object') return value
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, nearly(item)]))
}

describe.each(releases)('measurements of %s', (release) => {
  const pathOf = (name) => storedPath(`files/${release}/${name}`)
  const jsonOf = (name) => storedJson(`files/${release}/${name}`)

  test.each(['report.json', 'modelled.json'])('%s opens whole', (name) => {
    const report = readReport(readFileSync(pathOf(name)))
    expect(report).toMatchObject(jsonOf(name))
  })

  test("a reproduction's reports open whole, and are judged as they were", async () => {
    const { getPaper } = await load('papers')
    const [{ id, report, claims, tables }] = jsonOf('reproduction.json').papers
    const opened = readReport(JSON.stringify(report))
    expect(opened).toMatchObject(report)
    const findings = await getPaper(id).judge(opened)
    // The words around the figures may change.
    const figuresIn = (text) => JSON.stringify(text).match(/\d+(\.\d+)?/g)
    const outcome = ({ verdict, here }) => [verdict, figuresIn(here)]
    // A margin of 100% or more is no longer printed as one.
    const content = ({ rows }) => figuresIn(JSON.stringify(rows).replace(/±\d{3,}%/g, ''))
    expect(findings.claims.map(outcome)).toEqual(expect.arrayContaining(claims.map(outcome)))
    expect(findings.tables.map(content)).toEqual(expect.arrayContaining(tables.map(content)))
  })

  describe("the companion's file", () => {
    const { totals, joined, joinedCsv } = jsonOf('readings.json')
    const energy = (...args) =>
      run(root, 'curvewatt', 'energy', pathOf('companion.csv'), '--json', ...args)

    test('has the same totals', async () => {
      expect(JSON.parse(await energy())).toMatchObject(nearly(totals))
    })

    test('gives a report the same joules, in JSON and in CSV', async () => {
      const report = readReport(await energy('--report', pathOf('modelled.json')))
      expect(report.results).toMatchObject(nearly(joined))
      const rowsOf = (csv) => parse(csv, { columns: true, cast: true })
      expect(rowsOf(reportToCsv(report))).toMatchObject(nearly(rowsOf(joinedCsv)))
    })
  })
})
