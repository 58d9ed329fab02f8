import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { checkLayout } from '../../scripts/kinds/sidh/field.js'
import { sidhRecords } from '../../src/catalog/sidh.js'
import { enableRelaxedSimd, fields } from './support.js'

enableRelaxedSimd()

describe.each(
  sidhRecords.flatMap(({ parameters: { name }, integer, fused }) => [
    { file: `${name}-field`, field: fields[name], layout: integer },
    { file: `${name}-field-relaxed`, field: fields[name], layout: fused },
  ]),
)('$file', ({ file, field: { p, fieldBytes, of, mul, div, decode }, layout: { limbs, bits } }) => {
  const path = new URL(`../../wasm/prebuilt/test/sidh/${file}.wasm`, import.meta.url)
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path)))
  const { buffer } = exports.memory
  const radix = 1n << BigInt(bits)
  const largest = radix / 2n + 2n
  const largestTop = (3n * p) / radix ** BigInt(limbs - 1) - 1n // size 3
  const fromMontgomery = div(of(1), of(radix ** BigInt(limbs)))
  const valueOfLimbs = (part) => part.reduceRight((sum, limb) => sum * radix + limb, 0n)

  /** Four lists of limbs: the two parts of each operand. */
  function expectExact(parts) {
    new BigInt64Array(buffer, exports.limbs_address(), 4 * limbs).set(parts.flat())
    exports.multiply_and_square()
    const [a, b, c, d] = parts.map(valueOfLimbs)
    const [x, y] = [mul(of(a, b), fromMontgomery), mul(of(c, d), fromMontgomery)]
    const results = new Uint8Array(buffer, exports.results_address(), 4 * fieldBytes)
    expect(decode(results)).toEqual([mul(x, y), mul(x, x)])
  }

  test('is exact with every limb at its largest, in all combinations of signs', () => {
    const patterns = [() => 1n, () => -1n, (i) => (i % 2 ? 1n : -1n), () => 0n].map((sign) =>
      Array.from({ length: limbs }, (_, i) => sign(i) * (i < limbs - 1 ? largest : largestTop)),
    )
    for (let choice = 0; choice < 256; choice++) {
      expectExact([0, 2, 4, 6].map((shift) => patterns[(choice >> shift) & 3]))
    }
  })

  test('is exact on limbs of any value', () => {
    const within = (bound) => fc.bigInt(-bound, bound)
    const part = fc.tuple(...Array(limbs - 1).fill(within(largest)), within(largestTop))
    fc.assert(fc.property(fc.tuple(part, part, part, part), expectExact), { numRuns: 300 })
  })
})

test.each([
  ['p503', 18, 28, 'simd', 'R below 36p'],
  ['p503', 18, 30, 'simd', 'range for a column'],
  ['p751', 26, 30, 'simd', 'range for a column'],
  ['p751', 16, 50, 'fused', 'range for a pass'],
  ['p751', 20, 48, 'fused', 'range for a piece'],
])('the build refuses %s in %i limbs of %i bits', (name, limbs, bits, backEnd, reason) => {
  expect(() => checkLayout(fields[name].p, { limbs, bits, rows: 4 }, backEnd)).toThrow(reason)
})
