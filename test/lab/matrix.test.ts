import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { expect, test } from 'vitest'
import { curveNames } from '../../src/catalog/names.js'
import {
  algorithms,
  coordinateSystems,
  curves,
  explainRefusal,
  getOperation,
  getVariant,
  inversions,
  listOperations,
  listVariants,
} from '../../src/entries/lab.js'
import { thinned } from '../support/sweeps.js'
import { failure } from './reference.js'

test.each([
  'P-256/projective/binary/fermat',
  'P-384/projective/binary/fermat',
  'P-192/affine/naf/fermat',
  'P-192/jacobian-general/naf/fermat',
  'P-192/jacobian-full-general/binary/fermat',
  'P-192/jacobian-full-general/always/fermat',
  'edwards192/projective/binary/fermat',
  'edwards192/unified/binary/fermat',
  'B-163/lopez-dahab/naf/itoh-tsujii',
  'B-163/collapsed/ladder/divider',
  'B-163/collapsed/ladder/itoh-tsujii',
])("the papers' %s is offered", (id) => {
  const [curve, coordinates, algorithm, inversion] = id.split('/')
  expect(getVariant(id)).toMatchObject({ id, curve, coordinates, algorithm, inversion })
})

test('every combination is either listed, or refused with a reason', () => {
  const listed = new Set(listVariants().map(({ id }) => id))
  expect(listed.size).toBe(9 * 138 + 2 * 18 + 2 * 64 + 7 * 82)
  const ids = [coordinateSystems, algorithms, inversions].reduce(
    (starts, parts) => starts.flatMap((start) => parts.map(({ name }) => `${start}/${name}`)),
    curves.map(({ name }) => name),
  )
  for (const id of thinned(ids, 7)) {
    const reason = explainRefusal(id)
    expect(reason === undefined, id).toBe(listed.has(id))
    if (!reason) continue
    const message = `There is no ${id}. ${reason}`
    expect(failure(() => getVariant(id))).toMatchObject({ code: 'unsupported-variant', message })
  }
})

test.each([
  ['P-256/collapsed/ladder/fermat', /prime Weierstrass curve, which has no collapsed/],
  ['P-256/jacobian/naf/divider', /divider does not invert in its field.*fermat, safegcd/],
  ['P-256/jacobian/ladder/fermat', /needs an affine operand.*jacobian-full/],
  ['B-163/affine-x/naf/divider', /no y.*ladder/],
  ['P-224/affine/naf/fermat', /no curve "P-224".*edwards25519/],
  ['P-256/jacobian/comb/fermat', /no algorithm "comb".*wnaf4/],
  ['P-256/jacobian', /curve\/coordinates\/algorithm\/inversion/],
  [undefined, /string or by an object of its parts, not undefined/],
])('%s is refused', (id, reason) => {
  expect(failure(() => getVariant(id)).message).toMatch(reason)
})

test('names go by any letter case and curves by their aliases', () => {
  expect(getVariant('prime256v1/Jacobian/NAF/Fermat').id).toBe('P-256/jacobian/naf/fermat')
  expect(getVariant('Ed25519/extended/naf/fermat/2-LANES').id).toBe(
    'edwards25519/extended/naf/fermat/2-lanes',
  )
  expect(getOperation('sect163r2/Field/MUL').id).toBe('B-163/field/mul')
})

test('the lookups can be passed to map, which adds an index', () => {
  expect(['P-256/affine/naf/fermat'].map(getVariant)[0].algorithm).toBe('naf')
  expect(['P-256/field/mul', 'P-256/field/add'].map(getOperation)[1].operation).toBe('add')
})

test('filters narrow the lists, and a misspelt one is an error', () => {
  const ids = (list) => list.map(({ id }) => id)
  expect(
    ids(listVariants({ curve: 'k163', coordinates: 'collapsed', inversion: 'divider' })),
  ).toEqual(['K-163/collapsed/ladder/divider'])
  expect(ids(listOperations({ curve: 'P-192', operation: 'invert' }))).toEqual([
    'P-192/field/invert/fermat',
    'P-192/field/invert/safegcd',
  ])
  expect(listVariants({ curve: 'P-256', inversion: 'divider' })).toEqual([])
  expect(failure(() => listVariants({ algorithm: 'nap' })).code).toBe('unknown-name')
  expect(failure(() => listVariants({ curves: 'P-256' })).code).toBe('invalid-option')
  expect(failure(() => getOperation('P-256/affine/add')).message).toMatch(/affine\/add\/fermat/)
})

test('the exchange entries import nothing of the lab', async () => {
  const inputs = async (...entries) => {
    const { metafile } = await build({
      entryPoints: entries.map((id) =>
        fileURLToPath(new URL(`../../src/entries/${id}.ts`, import.meta.url)),
      ),
      bundle: true,
      write: false,
      metafile: true,
      outdir: 'unused',
      format: 'esm',
    })
    return Object.keys(metafile.inputs).filter((path) => /\/lab[/-]/.test(path))
  }
  expect(await inputs('lab')).not.toEqual([])
  expect(await inputs('index', ...curveNames.map(({ id }) => id))).toEqual([])
})
