/**
 * Simple power analysis. The observer knows the algorithm and can tell one formula from another,
 * but sees no data and no address. Nothing here is given the scalar: it works from the trace.
 */
import type { Algorithm } from '../../catalog/algorithms.js'
import type { OperationTrace, PointOperation } from './trace.js'

export interface Leakage {
  /** A letter for each operation of the scan: D doubling, A addition, U unified, L ladder step. */
  readonly pattern: string
  /**
   * What the pattern gives away: every bit, the places of the non-zero digits, the number of
   * operations (for double-and-add, length plus weight), or the length.
   */
  readonly reveals: 'scalar' | 'positions' | 'operations' | 'length'
  /**
   * The scalar's digits, top first, as far as they show: `0`, `1`, `*` for a digit known not to be
   * zero and `?` for one unknown. A fixed window has a digit for each window. Null if not even
   * their number shows.
   */
  readonly digits: string | null
  /** The scalar, if only one gives this pattern. */
  readonly scalar: bigint | null
  /** How many scalars give this pattern, whatever their size. */
  readonly candidates: bigint
  /** The base-2 logarithm of that. */
  readonly unknownBits: number
  /** The finding, in a sentence. */
  readonly summary: string
}

type Finding = Pick<Leakage, 'reveals' | 'digits' | 'candidates' | 'summary'>

const letters: Partial<Record<PointOperation, string>> = {
  double: 'D',
  add: 'A',
  unified: 'U',
  step: 'L',
}

/** How an algorithm that skips zero digits spends its doublings and additions. */
interface Grammar {
  /** The doublings for each digit. */
  readonly doublings: number
  /** The fewest doublings between one addition and the next. */
  readonly gap: number
  /** The values of a non-zero digit, and of the top digit. */
  readonly values: bigint
  readonly topValues: bigint
}

function grammarOf({ method, width }: Algorithm): Grammar {
  const size = 1n << BigInt(width)
  return method === 'wnaf'
    ? { doublings: 1, gap: width, values: size / 2n, topValues: size / 4n }
    : { doublings: width, gap: width, values: size - 1n, topValues: size - 1n }
}

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`

/** Every bit costs the same: one ladder step, or two other operations. */
function readRegular(pattern: string): Finding {
  const hidden = pattern.startsWith('L') ? pattern.length : pattern.length / 2
  return {
    reveals: 'length',
    digits: `1${'?'.repeat(hidden)}`,
    candidates: 1n << BigInt(hidden),
    summary: `Every bit looks the same, so only the length shows: ${counted(hidden + 1, 'bit')}.`,
  }
}

/** A digit is its doublings, then an addition unless it is zero. */
function readIrregular(pattern: string, grammar: Grammar): Finding {
  const { doublings, values, topValues } = grammar
  const nonZero = (choices: bigint) => (choices === 1n ? '1' : '*')
  const digit = new RegExp(`D{${doublings}}(A?)`, 'g')
  const digits =
    nonZero(topValues) + pattern.replace(digit, (_, add) => (add ? nonZero(values) : '0'))
  const additions = pattern.replaceAll('D', '').length
  const candidates = topValues * values ** BigInt(additions)
  if (values === 1n) {
    const summary = 'An addition follows the doubling of each 1 bit, so the whole scalar shows.'
    return { reveals: 'scalar', digits, candidates, summary }
  }
  const summary =
    `The additions show where the non-zero digits lie, ${additions + 1} of ${digits.length}, ` +
    'but not their values.'
  return { reveals: 'positions', digits, candidates, summary }
}

/** Only the number of operations shows, so count the digit strings that take as many. */
function readUnified({ length }: string, { doublings, gap, values, topValues }: Grammar): Finding {
  const strings = [1n]
  for (let i = 1; i <= length; i++) {
    strings.push((strings[i - doublings] ?? 0n) + values * (strings[i - gap - 1] ?? 0n))
  }
  const shows =
    values === 1n
      ? `the length plus the weight shows: ${length + 2}`
      : `their number shows: ${length}`
  return {
    reveals: 'operations',
    digits: null,
    candidates: topValues * (strings[length] ?? 0n),
    summary: `Doublings and additions look the same, so only ${shows}.`,
  }
}

function read(pattern: string, algorithm: Algorithm): Finding {
  if (algorithm.method === 'always' || algorithm.method === 'ladder') return readRegular(pattern)
  return (pattern.startsWith('U') ? readUnified : readIrregular)(pattern, grammarOf(algorithm))
}

/** The scalar of a finding that has one candidate. Unified, that one is all doublings. */
function onlyScalar(pattern: string, { digits }: Finding): bigint {
  return digits === null ? 1n << BigInt(pattern.length) : BigInt(`0b${digits}`)
}

function log2(value: bigint): number {
  const excess = Math.max(0, value.toString(2).length - 64)
  return excess + Math.log2(Number(value >> BigInt(excess)))
}

const noWork: Finding = {
  reveals: 'scalar',
  digits: '0',
  candidates: 1n,
  summary: 'Nothing was computed, so the scalar is 0.',
}

export function leakageOf(trace: OperationTrace, algorithm: Algorithm): Leakage {
  const pattern = trace
    .filter(({ phase }) => phase === 'scan')
    .map(({ operation }) => letters[operation])
    .join('')
  const finding = trace.length === 0 ? noWork : read(pattern, algorithm)
  const scalar = finding.candidates === 1n ? onlyScalar(pattern, finding) : null
  return { pattern, ...finding, scalar, unknownBits: log2(finding.candidates) }
}
