/**
 * The constants of wasm/field/prime that follow from a prime. The build compiles them into a module,
 * and the lab writes them into the memory of one whose prime is chosen at run time.
 */
import type { LimbLayout } from '../../../catalog/prime-fields.js'
import { integerDigits, oddModulus } from './integer.js'
import { bitLength, digitsOf, invert, mod } from './numbers.js'
import { structOf } from './struct.js'

/** Room for primes of up to `bits` bits. */
export interface PrimeSize {
  readonly bits: number
  readonly layout: LimbLayout
}

const general = (limbs: number, bits: number): LimbLayout => ({
  limbs,
  bits,
  reduction: 'general_montgomery',
})

/** The sizes of the modules whose prime is chosen at run time, smallest first. */
export const primeSizes: readonly PrimeSize[] = [
  { bits: 256, layout: general(9, 29) },
  { bits: 384, layout: general(14, 28) },
  { bits: 576, layout: general(21, 28) },
]

export function primeSizeFor(p: bigint): PrimeSize {
  const size = primeSizes.find(({ bits }) => bitLength(p) <= bits)
  if (!size) throw new RangeError(`No module has room for a prime of ${bitLength(p)} bits`)
  return size
}

/** The constants that are the same for every prime of a size. */
export function sizeConstants({ bits, layout }: PrimeSize) {
  const isGeneral = layout.reduction === 'general_montgomery'
  const topBits = Math.max(1, bits - (layout.limbs - 1) * layout.bits)
  const bytes = Math.ceil(bits / 8)
  return {
    isGeneral,
    isMontgomery: isGeneral || layout.reduction === 'montgomery',
    bytes,
    digits: integerDigits(Math.max(layout.limbs * layout.bits, 8 * bytes + 8, 30)),
    topBits,
    // Eight bits of the top limb's unit, and as many of its reciprocal, are plenty for a quotient
    // below 8.
    overflowDroppedBits: isGeneral ? Math.max(0, topBits - 8) : 0,
    overflowShift: isGeneral ? 16 : topBits,
  }
}

/** The constants that depend on p. field/prime/parameters.h says what each means. */
export function primeConstants(p: bigint, size: PrimeSize) {
  const { limbs, bits } = size.layout
  const { isGeneral, isMontgomery, digits, topBits, ...shifts } = sizeConstants(size)
  const balanced = (value: bigint) => digitsOf(value, bits, limbs, true)
  const fullRadix = 1n << BigInt(limbs * bits)
  const scale = isMontgomery ? fullRadix : 1n
  const element = (value: bigint) => {
    const residue = mod(value * scale, p)
    return balanced(2n * residue > p ? residue - p : residue)
  }

  // `fe_shrink` judges by the top limb, so it takes away a multiple of p that reaches that limb.
  const multiple = p << BigInt(size.bits - bitLength(p))
  const topWeight = fullRadix >> BigInt(bits)
  const topUnit = isGeneral ? (multiple + topWeight / 2n) / topWeight : 1n << BigInt(topBits)
  const overflow = isGeneral ? topUnit * topWeight - multiple : (topUnit * topWeight) % multiple
  const overflowScale = 2 ** (shifts.overflowDroppedBits + shifts.overflowShift)

  return {
    /** The limbs of a field element, for `fe_load`. */
    element,
    one: element(1n),
    rSquared: element(scale),
    modulus: oddModulus(p, digits),
    reducer: balanced(isGeneral ? p : isMontgomery ? p + 1n : fullRadix % p),
    montgomeryFactor: BigInt.asIntN(bits, -invert(p, 1n << BigInt(bits))),
    topUnit,
    overflow: balanced(overflow),
    overflowFactor: Math.round(overflowScale / Number(topUnit)),
  }
}

/** The `field_record` of field/prime/chosen.h, for an odd prime that fits the size. */
export function primeRecord(p: bigint, size: PrimeSize): Uint8Array {
  const { overflow, one, rSquared, reducer, modulus, ...rest } = primeConstants(p, size)
  const small = [bitLength(p), rest.montgomeryFactor, rest.topUnit, rest.overflowFactor]
  return structOf(
    BigInt64Array.of(...overflow, ...one, ...rSquared),
    Int32Array.from([...reducer, ...small], Number),
    Int32Array.from([...modulus.digits, modulus.inverse, modulus.rounds], Number),
  )
}
