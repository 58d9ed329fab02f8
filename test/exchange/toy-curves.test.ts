import { describe, expect, test } from 'vitest'
import { toyCurves } from '../../scripts/wasm/toy-prime-curves.js'
import {
  convert,
  multiply,
  multiplyRecords,
  publicKeyOf,
  startKernel,
  unwrap,
} from '../../src/crypto/exchange/abi.js'
import { packBatch, unpackSecrets } from '../../src/crypto/exchange/batch.js'
import { FORM_UNCOMPRESSED, SMALLEST_BATCH } from '../../src/crypto/exchange/layout.js'
import { thrownBy } from '../support/bytes.js'
import { backends, prebuilt } from '../support/wasm.js'

const pair = (value) => [value >> 8, value & 255]

/** i·G for every i, by schoolbook chords and tangents; the identity is left undefined. */
function multiplesOfGenerator({ p, a, gx, gy, n }) {
  const mod = (value) => ((value % p) + p) % p
  const inverses = [0, 1]
  for (let i = 2; i < p; i++) inverses.push(mod(-Math.floor(p / i) * inverses[p % i]))
  const divide = (top, bottom) => mod(top * inverses[mod(bottom)])
  const points = [undefined, [gx, gy]]
  while (points.length < n) {
    const [x, y] = points.at(-1)
    const slope = points.length === 2 ? divide(3 * x * x + a, 2 * y) : divide(y - gy, x - gx)
    const sumX = mod(slope * slope - x - gx)
    points.push([sumX, mod(slope * (x - sumX) - y)])
  }
  return points
}

describe.each(
  toyCurves.flatMap((curve) => backends.map((backend) => [curve.name, backend, curve])),
)('%s on %s, through the real C', (name, backend, curve) => {
  const [p, a, gx, gy, n] = [curve.field.p, curve.a, curve.gx, curve.gy, curve.n].map(Number)
  const points = multiplesOfGenerator({ p, a, gx, gy, n })
  const module = new WebAssembly.Module(
    prebuilt(`test/${name}${backend === 'simd' ? '' : '-relaxed'}`),
  )
  const kernel = startKernel(module, 2, backend)
  const encodings = points.map((point) => point && Uint8Array.of(4, ...point.flatMap(pair)))
  const record = (bytes) => ({ tag: bytes[0], bytes, prefixed: true })
  // Every point of the smaller curves; of the larger, enough for the batch arithmetic to run.
  const records = encodings.slice(1, n < 2000 ? n : SMALLEST_BATCH + 2).map(record)
  const scalars = Array.from({ length: n - 1 }, (_, i) => [i + 1, Uint8Array.from(pair(i + 1))])
  const same = (left, right) => right.every((byte, i) => left[i] === byte)

  test('every public key', () => {
    expect(scalars.map(([, key]) => publicKeyOf(kernel, key, FORM_UNCOMPRESSED))).toEqual(
      encodings.slice(1),
    )
  })

  test(`every scalar on ${records.length} points`, () => {
    const wrong = []
    for (const [k, key] of scalars) {
      for (let i = 1; i <= records.length; i++) {
        const product = multiply(kernel, key, records[i - 1], FORM_UNCOMPRESSED)
        if (!same(product, encodings[(k * i) % n])) wrong.push([k, i])
      }
    }
    expect(wrong.slice(0, 10)).toEqual([])
  })

  test('every scalar on a batch of those points', () => {
    const packed = packBatch(2, records, false)
    const wrong = scalars.filter(([k, key]) => {
      const products = multiplyRecords(kernel, key, packed.records.slice(), false)
      return unpackSecrets({ ...packed, records: products }).some(
        (x, i) => !same(x, pair(points[(k * (i + 1)) % n][0])),
      )
    })
    expect(wrong.map(([k]) => k)).toEqual([])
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
