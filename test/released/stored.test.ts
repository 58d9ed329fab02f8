/** What users saved with commit ad68f42 opens whole, with the same values. New fields pass. */
import { readFileSync } from 'node:fs'
import { parse } from 'csv-parse/sync'
import { describe, expect, test } from 'vitest'
import { fromHex, toHex } from '../support/bytes.js'
import { load, root, storedJson, storedPath } from './support.js'
import { run } from './surface.js'

const { exportKey, importKey } = await load('keys')
const { readReport, reportToCsv } = await load('measure')

describe.each(Object.entries(storedJson('files/keys.json')))('keys on %s', async (id, stored) => {
  const curve = (await load(id))[id]
  const publicPart = { curve, publicKey: fromHex(stored.publicKey) }
  const key = { ...publicPart, secretKey: fromHex(stored.secretKey) }

  test('every file is read, and written again byte for byte', () => {
    for (const [format, saved] of Object.entries(stored.files)) {
      const file = format === 'jwk' || format.endsWith('-pem') ? saved : fromHex(saved)
      const onDisk = Buffer.from(format === 'jwk' ? `${JSON.stringify(file, null, 2)}\n` : file)
      expect(importKey(curve, onDisk), format).toEqual(format.startsWith('spki') ? publicPart : key)
      expect(exportKey(key, format), format).toEqual(file)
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

test.each(['report.json', 'modelled.json'])('%s opens whole', (name) => {
  const report = readReport(readFileSync(storedPath(`files/${name}`)))
  expect(report).toMatchObject(storedJson(`files/${name}`))
})

test("a reproduction's reports open whole, and are judged as they were", async () => {
  const { getPaper } = await load('papers')
  const [{ id, report, claims, tables }] = storedJson('files/reproduction.json').papers
  const opened = readReport(JSON.stringify(report))
  expect(opened).toMatchObject(report)
  const findings = await getPaper(id).judge(opened)
  // The words around the figures may change.
  const figuresIn = (text) => JSON.stringify(text).match(/\d+(\.\d+)?/g)
  const outcome = ({ verdict, here }) => [verdict, figuresIn(here)]
  const content = ({ rows }) => figuresIn(rows)
  expect(findings.claims.map(outcome)).toEqual(expect.arrayContaining(claims.map(outcome)))
  expect(findings.tables.map(content)).toEqual(expect.arrayContaining(tables.map(content)))
})

describe("the companion's file", () => {
  const { totals, joined, joinedCsv } = storedJson('files/readings.json')
  const energy = (...args) =>
    run(root, 'curvewatt', 'energy', storedPath('files/companion.csv'), '--json', ...args)

  test('has the same totals', async () => {
    expect(JSON.parse(await energy())).toMatchObject(nearly(totals))
  })

  test('gives a report the same joules, in JSON and in CSV', async () => {
    const report = readReport(await energy('--report', storedPath('files/modelled.json')))
    expect(report.results).toMatchObject(nearly(joined))
    const rowsOf = (csv) => parse(csv, { columns: true, cast: true })
    expect(rowsOf(reportToCsv(report))).toMatchObject(nearly(rowsOf(joinedCsv)))
  })
})
