import { describe, expect, test } from 'vitest'
import { toyCurves } from '../../scripts/wasm/toy-prime-curves.js'
import { multiply } from '../../src/crypto/common/curve-abi.js'
import { FORM_UNCOMPRESSED, FORM_X, SMALLEST_BATCH } from '../../src/crypto/common/layout.js'
import { convert, multiplyRecords, publicKeyOf, unwrap } from '../../src/crypto/exchange/abi.js'
import { packBatch, unpackSecrets } from '../../src/crypto/exchange/batch.js'
import { buildTables, publicKeysOf } from '../../src/crypto/exchange/fixed-abi.js'
import { thrownBy } from '../support/bytes.js'
import { IN_CI, thinned } from '../support/sweeps.js'
import { multiplesOfGenerator, pair, toyKernel } from '../support/toy-curves.js'
import { backends } from '../support/wasm.js'

describe.each(
  toyCurves.flatMap((curve) => backends.map((backend) => [curve.name, backend, curve])),
)('%s on %s, through the real C', (name, backend, curve) => {
  const [p, n] = [curve.field.p, curve.n].map(Number)
  const points = multiplesOfGenerator(curve)
  const kernel = toyKernel(name, backend)
  const encodings = points.map((point) => point && Uint8Array.of(4, ...point.flatMap(pair)))
  const record = (bytes) => ({ tag: bytes[0], bytes, prefixed: true })
  // In CI, every point of the smaller curves. Otherwise enough for the batch arithmetic to run.
  const records = encodings.slice(1, IN_CI && n < 2000 ? n : SMALLEST_BATCH + 2).map(record)
  const scalars = Array.from({ length: n - 1 }, (_, i) => [i + 1, Uint8Array.from(pair(i + 1))])
  const same = (left, right) => right.every((byte, i) => left[i] === byte)

  test('every public key', () => {
    expect(scalars.map(([, key]) => publicKeyOf(kernel, key, FORM_UNCOMPRESSED))).toEqual(
      encodings.slice(1),
    )
  })

  // Which additions are exceptional depends on the scalar alone, so few points show them all.
  const multiples = thinned(
    records.map((_, i) => i + 1),
    12,
  )

  test(`every scalar on ${multiples.length} points`, () => {
    const wrong = []
    for (const [k, key] of scalars) {
      for (const i of multiples) {
        const product = multiply(kernel, key, records[i - 1], FORM_UNCOMPRESSED)
        if (!same(product, encodings[(k * i) % n])) wrong.push([k, i])
      }
    }
    expect(wrong.slice(0, 10)).toEqual([])
  })

  test('every scalar on a batch of those points', () => {
    const packed = packBatch(2, records, false, FORM_UNCOMPRESSED)
    const wrong = scalars.filter(([k, key]) => {
      const products = multiplyRecords(kernel, key, packed.records.slice(), false, packed.output)
      return unpackSecrets({ ...packed, records: products }).some(
        (product, i) => !same(product, encodings[(k * (i + 1)) % n]),
      )
    })
    expect(wrong.map(([k]) => k)).toEqual([])
  })

  test('every public key, in batches', () => {
    const keys = scalars.map(([, key]) => key)
    expect(publicKeysOf(kernel, keys, FORM_UNCOMPRESSED)).toEqual(encodings.slice(1))
  })

  test('every scalar on prepared points, singly and in batches', () => {
    const keys = scalars.map(([, key]) => key)
    for (let i = 1; i < n; i += IN_CI ? 7 : Math.floor(n / 5)) {
      const tables = buildTables(kernel, record(encodings[i]))
      const isWrong = (product, index) => !same(product, encodings[((index + 1) * i) % n])
      const singly = keys.map((key) => tables.multiply(key, FORM_UNCOMPRESSED))
      expect(singly.findIndex(isWrong)).toBe(-1)
      expect(tables.multiplyMany(keys, FORM_UNCOMPRESSED).findIndex(isWrong)).toBe(-1)
    }
  })

  test('every x as a compressed peer, where only x is wanted', () => {
    const indices = new Map(points.map((point, i) => [point?.[0], i]))
    const peers = Array.from({ length: p + 2 }, (_, x) =>
      record(Uint8Array.of(2 + (x % 2), ...pair(x))),
    )
    // The scalars near either end are those whose last additions are the exceptional ones.
    const tried = scalars.filter(([k]) => (IN_CI && n < 2000) || k < 3 || k > n - 4)
    for (const [k, key] of tried) {
      const expected = peers.map((_, x) => String(points[(k * indices.get(x)) % n]?.[0]))
      const textOf = (x) => String(x?.length ? 256 * x[0] + x[1] : undefined)
      expect(peers.map((peer) => textOf(multiply(kernel, key, peer, FORM_X)))).toEqual(expected)
      const plan = packBatch(2, peers, false)
      multiplyRecords(kernel, key, plan.records, false, FORM_X)
      expect(unpackSecrets(plan).map(textOf)).toEqual(expected)
    }
    const peer = record(Uint8Array.of(3, ...pair(points[5][0])))
    const isWrong = ([k, key]) =>
      !same(multiply(kernel, key, peer, FORM_X), pair(points[(5 * k) % n][0]))
    expect(scalars.filter(isWrong)).toEqual([])
  })

  test('every compressed key', () => {
    const indices = new Map(points.map((point, i) => [point && `${point[0]} ${point[1] % 2}`, i]))
    for (let x = 0; x < p; x++) {
      for (const odd of [0, 1]) {
        const index = indices.get(`${x} ${odd}`)
        const outcome = convert(
          kernel,
          record(Uint8Array.of(2 + odd, ...pair(x))),
          FORM_UNCOMPRESSED,
        )
        if (index) expect(outcome).toEqual(encodings[index])
        else expect(thrownBy(() => unwrap(name, outcome)).code).toBe('not-on-curve')
      }
    }
  })
})
