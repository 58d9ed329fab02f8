/** The rules of docs/architecture.md for the C, which no compiler holds. */
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { allModules } from '../../scripts/wasm/all.js'
import { wasmFolder } from '../../scripts/wasm/toolchain.js'

const files = readdirSync(wasmFolder, { recursive: true })
  .filter((path) => /\.[ch]$/.test(path))
  .map((path) => ({
    path,
    folder: path.split('/')[0],
    text: readFileSync(join(wasmFolder, path), 'utf8'),
  }))

const offenders = (among, pattern) =>
  among.filter(({ text }) => pattern.test(text)).map(({ path }) => path)

/** Each folder may include from those before it. The drivers in check/ are entries of a kind. */
const LAYERS = [
  'base',
  'integer',
  'scalar',
  'hash',
  'field',
  'lattice',
  'curve',
  'protocol',
  'lab',
  'entry',
  'check',
]

test('no file includes from a layer above its own', () => {
  const upward = files.flatMap(({ path, folder, text }) =>
    [...text.matchAll(/#include "(\w+)\//g)]
      .filter(([, target]) => LAYERS.indexOf(target) > LAYERS.indexOf(folder))
      .map(([, target]) => `${path} includes ${target}`),
  )
  expect(upward).toEqual([])
})

test('only entries export, or own memory that can be written', () => {
  const pattern = /^EXPORT\(|^ *static (?!const |inline )[^(]*[;={]$|^static (?!const )[^(]*;/m
  const isEntry = ({ folder }) => ['entry', 'check'].includes(folder)
  expect(offenders(files.filter(isEntry), pattern)).toContain('entry/exchange.h')
  expect(
    offenders(
      files.filter((file) => !isEntry(file)),
      pattern,
    ),
  ).toEqual([])
})

test('constants.h is read only by the files that state it, and holds nothing else', () => {
  const isStatement = ({ path }) => path.endsWith('parameters.h')
  expect(
    offenders(
      files.filter((file) => !isStatement(file)),
      /#include "constants.h"/,
    ),
  ).toEqual([])

  const statements = files
    .filter(isStatement)
    .map(({ text }) => text)
    .join('\n')
  const stated = new Set([...statements.matchAll(/^NEEDS.*?(\w+)\);/gm)].map(([, name]) => name))
  const families = [...statements.matchAll(/\b([A-Z]+_)\*/g)].map(([, prefix]) => prefix)
  const given = new Set(allModules.flatMap(({ constants }) => Object.keys(constants)))
  const isStated = (name) => stated.has(name) || families.some((prefix) => name.startsWith(prefix))
  expect([...given].filter((name) => !isStated(name))).toEqual([])
})
