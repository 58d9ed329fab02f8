/** The nine GF(2^m) processors of Keller and Marnane, "Low Power Elliptic Curve Cryptography". */
import { assertOptions, badOption, positive, wholeNumber } from '../../../options.js'
import type { Variant } from '../types.js'

/** u·m + v·⌈m/d⌉ + w cycles: a division takes 2m, a product ⌈m/d⌉, and the rest is fixed. */
type Cost = readonly [u: number, v: number, w: number]

interface Processor {
  readonly algorithm: 'binary' | 'naf' | 'ladder'
  readonly coordinates: 'affine' | 'jacobian' | 'affine-x' | 'lopez-dahab-x'
  readonly setup: Cost
  /** For each bit: a doubling, or a ladder step. */
  readonly perBit: Cost
  readonly add?: Cost
  /** The final conversion with a divider; and, where it differs, with digits of at most 3 bits. */
  readonly convert?: Cost
  readonly convertWithSmallDigits?: Cost
  /** Where the paper also builds it with no divider: the conversion then, at m = 163. */
  readonly convertByChain?: Cost
}

const affine = { coordinates: 'affine', perBit: [2, 1, 44], add: [2, 1, 48] } as const
const jacobian = { coordinates: 'jacobian', perBit: [0, 5, 70], add: [0, 10, 138] } as const

/** The paper's Table 2. */
const processors: readonly Processor[] = [
  { algorithm: 'binary', ...affine, setup: [0, 0, 10] },
  {
    algorithm: 'binary',
    ...jacobian,
    setup: [0, 0, 12],
    convert: [2, 3, 41],
    convertByChain: [0, 12, 823],
  },
  { algorithm: 'naf', ...affine, setup: [0, 0, 16] },
  {
    algorithm: 'naf',
    ...jacobian,
    setup: [0, 0, 18],
    convert: [2, 3, 40],
    convertByChain: [0, 12, 819],
  },
  {
    algorithm: 'ladder',
    coordinates: 'affine-x',
    setup: [2, 0, 16],
    perBit: [4, 0, 28],
    convert: [2, 2, 39],
  },
  {
    algorithm: 'ladder',
    coordinates: 'lopez-dahab-x',
    setup: [0, 0, 20],
    perBit: [0, 6, 79],
    convert: [2, 5, 58],
    convertWithSmallDigits: [0, 10, 111],
    convertByChain: [0, 19, 905],
  },
]

const PRINTED_M = 163
const FREE: Cost = [0, 0, 0]

/**
 * The fixed cycles of a field operation, which go mostly to moving its operands. The six formulas of
 * Table 2 have 407 fixed cycles in all, and in the lab they have 75 operations.
 */
const FIXED_CYCLES = 407 / 75

export interface KellerOptions {
  /** Any variant on a binary curve, to be costed from its counts in place of the paper's nine. */
  readonly variant?: Variant | undefined
  /** The degree of the field. Default: 163, or that of the variant's curve. */
  readonly m?: number | undefined
  /** The bits that the multiplier takes in a cycle. Default: 1. */
  readonly digitSize?: number | undefined
  /** Default: 80. */
  readonly clockMHz?: number | undefined
  /**
   * The power of every design. The paper's two energies imply 207 mW at digit size 1 and 179 mW at
   * 16; the default is the one whose digit size is nearer.
   */
  readonly milliwatts?: number | undefined
}

/** One processor, and the cost of one scalar multiplication on it. */
export interface KellerResult {
  /** `coordinates/algorithm/inversion`. After a curve's name, it is the id of the lab's variant. */
  readonly design: string
  readonly algorithm: string
  readonly coordinates: string
  readonly divider: boolean
  /** For a scalar of average weight, and so not always whole. */
  readonly cycles: number
  readonly seconds: number
  readonly milliwatts: number
  readonly joules: number
}

/** The products of an Itoh-Tsujii inversion: ⌊log₂(m - 1)⌋ + weight(m - 1) - 1. */
function chainProducts(m: number): number {
  const bits = (m - 1).toString(2)
  return bits.length + bits.replaceAll('0', '').length - 2
}

/**
 * The paper gives a conversion without a divider for m = 163 alone. For another m the chain has
 * its own number of products, and the fixed cycles that it adds go with its m - 1 squares.
 */
function scaleChain([u, v, w]: Cost, [, , fixed]: Cost, m: number): Cost {
  const products = v - chainProducts(PRINTED_M) + chainProducts(m)
  return [u, products, fixed + ((w - fixed) * (m - 1)) / (PRINTED_M - 1)]
}

/** Of a whole multiplication, by the mean counts of the sample scalars. */
function costOf(variant: Variant): Cost {
  const { mul, sqr, mulConstant, add, inv, innerMul, innerSqr } = variant.workload().counts
  const divisions = variant.inversion === 'divider' ? inv : 0
  const products = mul + mulConstant + innerMul
  return [2 * divisions, products, FIXED_CYCLES * (divisions + products + sqr + innerSqr + add)]
}

/** Cycles, time and energy of all nine processors, or of one like them that runs `variant`. */
export function kellerModel(options: KellerOptions = {}): KellerResult[] {
  assertOptions(options, ['variant', 'm', 'digitSize', 'clockMHz', 'milliwatts'])
  const { variant, digitSize = 1, clockMHz = 80 } = options
  if (variant !== undefined && (variant?.family !== 'binary' || !variant.workload)) {
    throw badOption('variant', 'what getVariant gives on a binary curve', variant?.id ?? variant)
  }
  const { m = variant?.fieldBits ?? PRINTED_M } = options
  if (variant && m !== variant.fieldBits) throw badOption('m', `that of ${variant.curve}`, m)
  wholeNumber('m', m, variant ? 2 : 3, 65536)
  wholeNumber('digitSize', digitSize, 1, m)
  const { milliwatts = digitSize <= 8 ? 207 : 179 } = options
  positive('clockMHz', clockMHz)
  positive('milliwatts', milliwatts)
  const cyclesOf = ([u, v, w]: Cost) => u * m + v * Math.ceil(m / digitSize) + w

  function resultOf(
    { algorithm, coordinates }: Pick<KellerResult, 'algorithm' | 'coordinates'>,
    divider: boolean,
    cycles: number,
  ): KellerResult {
    const design = `${coordinates}/${algorithm}/${divider ? 'divider' : 'itoh-tsujii'}`
    const seconds = cycles / (clockMHz * 1e6)
    const joules = (milliwatts / 1000) * seconds
    return { design, algorithm, coordinates, divider, cycles, seconds, milliwatts, joules }
  }

  if (variant)
    return [resultOf(variant, variant.inversion === 'divider', cyclesOf(costOf(variant)))]
  return processors.flatMap((processor) => {
    const { algorithm, setup, perBit, add = FREE, convert = FREE } = processor
    const { convertWithSmallDigits = convert, convertByChain } = processor
    const additions = m / (algorithm === 'naf' ? 3 : 2) - 1
    const scan = cyclesOf(setup) + (m - 1) * cyclesOf(perBit) + additions * cyclesOf(add)
    const result = (divider: boolean, conversion: Cost) =>
      resultOf(processor, divider, scan + cyclesOf(conversion))
    return [
      result(true, digitSize <= 3 ? convertWithSmallDigits : convert),
      ...(convertByChain ? [result(false, scaleChain(convertByChain, convert, m))] : []),
    ]
  })
}
