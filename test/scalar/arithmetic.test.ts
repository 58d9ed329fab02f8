/** wasm/scalar against BigInt: every scalar of a toy order, and edges and samples of real ones. */
import { createHash } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { scalarTestCurves } from '../../scripts/kinds/scalar-test/build.js'
import { IN_CI } from '../support/sweeps.js'
import { prebuilt } from '../support/wasm.js'

const [ADD, SUBTRACT, MULTIPLY, NEGATE, INVERT] = [0, 1, 2, 3, 4]

const seeded = (label, length) =>
  createHash('shake256', { outputLength: length }).update(label).digest()
const numberOf = (bytes) => BigInt(`0x0${bytes.toString('hex')}`)

describe.each(scalarTestCurves)('modulo the order of $name', ({ name, n }) => {
  const module = new WebAssembly.Module(prebuilt(`test/scalar-${name.toLowerCase()}`))
  const { exports } = new WebAssembly.Instance(module)
  const bytes = Buffer.from(exports.memory.buffer, exports.bytes_address(), 256)
  const width = Math.ceil(n.toString(2).length / 8)
  const result = () => numberOf(bytes.subarray(0, width))

  function apply(operation, a, b = 0n) {
    bytes.write([a, b].map((value) => value.toString(16).padStart(2 * width, '0')).join(''), 'hex')
    return exports.apply(operation) ? result() : 'out of range'
  }

  const isToy = width === 2
  const edges = [0n, 1n, 2n, n >> 1n, (n >> 1n) + 1n, n - 2n, n - 1n]
  for (let power = 1n << 30n; power < n; power <<= 30n) edges.push(power - 1n, power, n - power)
  const random = Array.from({ length: 20 }, (_, i) => numberOf(seeded(`${i}`, width + 8)) % n)
  const some = [...edges, ...random]
  const all = isToy ? Array.from({ length: Number(n) }, (_, i) => BigInt(i)) : some

  test('sums, differences and products', () => {
    const wrong = all.flatMap((a) =>
      (IN_CI ? all : some)
        .filter(
          (b) =>
            apply(ADD, a, b) !== (a + b) % n ||
            apply(SUBTRACT, a, b) !== (a - b + n) % n ||
            apply(MULTIPLY, a, b) !== (a * b) % n,
        )
        .map((b) => [a, b]),
    )
    expect(wrong).toEqual([])
  }, 60_000)

  test('negatives and inverses, of zero too', () => {
    expect(all.filter((a) => apply(NEGATE, a) !== (n - a) % n)).toEqual([])
    expect(all.filter((a) => (apply(INVERT, a) * a) % n !== 1n)).toEqual([0n])
    expect(apply(INVERT, 0n)).toBe(0n)
  })

  test('n and above are out of range, and read as zero', () => {
    for (const value of [n, n + 1n, (1n << BigInt(8 * width)) - 1n]) {
      expect(apply(ADD, value, 5n)).toBe('out of range')
      expect(result()).toBe(5n)
    }
  })

  test('bytes of every length are reduced', () => {
    for (let length = 0; length <= 150; length++) {
      for (const input of [seeded('long', length), Buffer.alloc(length, 0xff)]) {
        bytes.set(input)
        exports.reduce(length)
        expect(result()).toBe(numberOf(input) % n)
      }
    }
  })
})
