import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { seededPrime, worstPrimes } from '../../scripts/wasm/test-primes.js'
import * as fields from '../../src/catalog/prime-fields.js'
import { primeRecord, primeSizeFor, primeSizes } from '../../src/study/lab/fields/prime.js'
import { toBigInt, toBytes } from '../support/bytes.js'
import { IN_CI } from '../support/sweeps.js'
import { hasRelaxedSimd, prebuilt } from '../support/wasm.js'

const [MUL, SQR, CARRY, SHRINK, INVERT, FROM_BYTES, TO_BYTES] = [0, 1, 2, 3, 4, 5, 6]

const bitLength = (value) => value.toString(2).length

const compiledIn = Object.entries(fields).flatMap(([name, { p, integer, fused }]) =>
  ['scalar', 'simd', ...(hasRelaxedSimd && fused ? ['relaxed'] : [])].map((build) => ({
    title: `${name}, ${build}`,
    module: new WebAssembly.Module(prebuilt(`test/${name}-${build}`)),
    build,
    p,
    size: { bits: bitLength(p), layout: build === 'relaxed' ? fused : integer },
    numRuns: IN_CI ? 400 : 50,
  })),
)

const chosen = primeSizes.flatMap((size) => {
  const lengths = Array.from({ length: 575 }, (_, i) => 576 - i).filter(
    (bits) => primeSizeFor(1n << BigInt(bits - 1)) === size,
  )
  const seeded = lengths.filter((bits) => bits % (IN_CI ? 5 : 67) === 0)
  const primes = [
    ...Object.entries(worstPrimes(size)),
    ...seeded.map((bits) => [`one of ${bits} bits`, seededPrime(bits)]),
  ]
  return ['scalar', 'simd'].flatMap((build) => {
    const module = new WebAssembly.Module(prebuilt(`test/prime${size.bits}-${build}`))
    return primes.map(([name, p]) => ({
      title: `any prime of up to ${size.bits} bits, ${build}: ${name}`,
      module,
      build,
      p,
      size,
      numRuns: IN_CI ? 40 : 4,
    }))
  })
})

const builds = [...compiledIn, ...chosen].map((build) => [build.title, build])

describe.each(builds)('%s', (_, { module, build, p, size: room, numRuns }) => {
  const { limbs: count, bits, reduction, hasIntegerColumns } = room.layout
  const settings = { seed: 1, numRuns }
  const lanes = build === 'scalar' ? 1 : 2
  const size = Math.ceil(room.bits / 8)
  // What shrinking takes away, and so what bounds a value.
  const filled = p << BigInt(room.bits - bitLength(p))
  const half = 1n << BigInt(bits - 1)
  const scale = reduction.endsWith('montgomery') ? 1n << BigInt(count * bits) : 1n
  // Magnitude 1. Where the carry comes before a product, that is a whole folded column.
  const unit = hasIntegerColumns ? half << 8n : half
  // A Montgomery product is below p, which bounds its top limb; a folded one fills it.
  const topUnit = reduction.endsWith('montgomery') ? filled >> BigInt((count - 1) * bits) : unit

  const { exports } = new WebAssembly.Instance(module)
  const isChosen = 'field_address' in exports
  if (isChosen) {
    new Uint8Array(exports.memory.buffer).set(primeRecord(p, room), exports.field_address())
  }
  const limbs = new BigInt64Array(exports.memory.buffer, exports.limbs_address(), 2 * lanes * count)
  const bytes = new Uint8Array(exports.memory.buffer, exports.bytes_address(), lanes * size)
  const perLane = (read) => Array.from({ length: lanes }, (_, lane) => read(lane))

  function apply(operation, ...operands) {
    limbs.set(operands.flat(2))
    exports.apply(operation)
    return perLane((lane) => [...limbs.subarray(lane * count, (lane + 1) * count)])
  }
  const mod = (value) => ((value % p) + p) % p
  const sumOf = (element) => element.reduceRight((sum, limb) => (sum << BigInt(bits)) + limb, 0n)
  const fromValues = (values) => {
    for (const [lane, value] of values.entries()) bytes.set(toBytes(value, size), lane * size)
    return apply(FROM_BYTES)
  }
  const toValues = (elements) => {
    apply(TO_BYTES, elements)
    return perLane((lane) => toBigInt(bytes.subarray(lane * size, (lane + 1) * size)))
  }

  const each = (arbitrary) => fc.tuple(...perLane(() => arbitrary))
  /** Elements of a magnitude, mostly with limbs at its very ends, all of one sign or mixed. */
  function elements(magnitude) {
    // A column is fullest once carried if it is just short of an odd number of half radices.
    const short = hasIntegerColumns ? half + 1n : 0n
    const bounds = Array.from(
      { length: count },
      (_, i) => magnitude * (i < count - 1 ? unit : topUnit) - short,
    )
    const limb = (bound) =>
      fc.oneof(fc.constantFrom(bound, -bound, bound - 1n, 0n, -1n), fc.bigInt(-bound, bound))
    return each(
      fc.oneof(
        fc.constantFrom(
          bounds,
          bounds.map((b) => -b),
        ),
        fc.tuple(...bounds.map(limb)),
      ),
    )
  }
  const values = each(
    fc.oneof(
      fc.constantFrom(0n, 1n, 2n, p - 1n, p - 2n, (p - 1n) / 2n, (p + 1n) / 2n),
      fc
        .nat(p.toString(2).length - 1)
        .chain((n) => fc.constantFrom(1n << BigInt(n), p - (1n << BigInt(n)))),
      fc.bigInt(0n, p - 1n),
    ),
  )

  function expectTight(element, most = half) {
    const loose = element.slice(0, -1).filter((limb) => limb * limb > (most + most / 64n) ** 2n)
    expect(loose).toEqual([])
  }

  test.each([
    [1n, 1n],
    [3n, 4n],
    [6n, 2n],
  ])('multiplies full limbs of magnitudes %s and %s', (m, n) => {
    const property = fc.property(elements(m), elements(n), (a, b) => {
      for (const [lane, product] of apply(MUL, a, b).entries()) {
        expect(mod(sumOf(product) * scale)).toBe(mod(sumOf(a[lane]) * sumOf(b[lane])))
        expectTight(product, unit)
      }
    })
    fc.assert(property, settings)
  })

  test('squares full limbs', () => {
    const property = fc.property(elements(3n), (a) => {
      for (const [lane, square] of apply(SQR, a).entries()) {
        expect(mod(sumOf(square) * scale)).toBe(mod(sumOf(a[lane]) ** 2n))
        expectTight(square, unit)
      }
    })
    fc.assert(property, settings)
  })

  test('carries keep the value, and shrinking keeps the residue', () => {
    const bound = (filled * 6n) / 10n
    const property = fc.property(elements(reduction === 'general_montgomery' ? 3n : 4n), (a) => {
      const [carried, shrunk] = [apply(CARRY, a), apply(SHRINK, a)]
      expect(carried.map(sumOf)).toEqual(a.map(sumOf))
      expect(shrunk.map(sumOf).map(mod)).toEqual(a.map(sumOf).map(mod))
      expect(shrunk.map(sumOf).filter((sum) => sum * sum > bound * bound)).toEqual([])
      for (const element of [...carried, ...shrunk]) expectTight(element)
    })
    fc.assert(property, settings)
  })

  test('converts to the canonical value and back', () => {
    fc.assert(
      fc.property(values, (v) => void expect(toValues(fromValues(v))).toEqual(v)),
      settings,
    )
    const property = fc.property(elements(7n), (a) => {
      expect(toValues(a).map((value) => mod(value * scale))).toEqual(a.map(sumOf).map(mod))
      expect(toValues(a).filter((value) => value >= p)).toEqual([])
    })
    fc.assert(property, settings)
  })

  function limbsOf(value) {
    let rest = value
    return Array.from({ length: count }, (_, i) => {
      const limb = i < count - 1 ? BigInt.asIntN(bits, rest) : rest
      rest = (rest - limb) >> BigInt(bits)
      return limb
    })
  }

  test('reads multiples of p, and their neighbours, canonically', () => {
    for (let multiple = -6n; multiple <= 6n; multiple++) {
      for (const offset of [-1n, 0n, 1n]) {
        const element = limbsOf(multiple * p + (offset && mod(offset * scale)))
        expect(toValues(perLane(() => element))).toEqual(perLane(() => mod(offset)))
      }
    }
  })

  if (isChosen) {
    test('knows zero as any multiple of p, in limbs that are not carried', () => {
      const multiples = fc
        .nat(room.bits - bitLength(p))
        .chain((length) => fc.bigInt(-3n << BigInt(length), 3n << BigInt(length)))
      // The last of these leaves the lowest limb as a zero has it.
      const offsets = fc.constantFrom(0n, 0n, 1n, -1n, 2n * half)
      const borrows = fc.array(fc.bigInt(-2n, 2n), { minLength: count, maxLength: count })
      const property = fc.property(
        multiples,
        offsets,
        borrows,
        fc.nat(count),
        (j, offset, b, n) => {
          const borrow = (i) => (i >= 0 && i < Math.min(n, count - 1) ? b[i] : 0n)
          const element = limbsOf(j * p + offset).map(
            (limb, i) => limb + 2n * half * borrow(i) - borrow(i - 1),
          )
          limbs.set(element)
          expect(exports.is_zero()).toBe(Number(offset === 0n))
        },
      )
      fc.assert(property, { ...settings, numRuns: 10 * numRuns })
    })
  }

  test('inverts, and takes zero to zero', () => {
    const property = fc.property(values, (v) => {
      for (const inverse of toValues(apply(INVERT, fromValues(v)))) {
        expect(v[0] === 0n ? inverse : mod(inverse * v[0] - 1n)).toBe(0n)
      }
    })
    fc.assert(property, { ...settings, numRuns: isChosen ? 4 * numRuns : 2000 })
  })
})
