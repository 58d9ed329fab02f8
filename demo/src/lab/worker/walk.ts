/** One multiplication in two coordinate systems, cut into moves that the two have in common. */

import {
  type Algorithm,
  algorithms,
  builtInTexts,
  type CoordinateSystem,
  coordinateSystems,
  explainRefusal,
  getVariant,
  type Leakage,
  type Point,
  type Step,
} from 'curvewatt/lab'
import { type Attempt, attempt } from '../../ui/attempt.js'
import { type CurveChoice, type DescribedCurve, describeCurve } from './curves.js'
import { formulaOf, ownSystem, type Texts } from './system.js'

/** What the algorithm does next, whatever the coordinates. */
export interface Move {
  readonly kind: 'start' | 'double' | 'add' | 'discard' | 'ladder' | 'finish'
  /** The place among the digits, from the top, that it serves. */
  readonly place: number
  /** The multiples that it leaves: two on a ladder, and otherwise one. */
  readonly results: readonly { readonly multiple: bigint; readonly point: Point | null }[]
}

export interface Side {
  readonly name: string
  /** What its formulas call the system: `jacobian` for `jacobian-full`, say. */
  readonly system: string
  /** The point operations of each move. */
  readonly steps: readonly (readonly Step[])[]
  readonly leakage: Leakage
}

export interface Walk extends DescribedCurve {
  readonly k: bigint
  readonly algorithm: Algorithm
  /** The names of those that can run this algorithm on this curve. */
  readonly systems: readonly string[]
  /** The scalar as the algorithm reads it, from the top. */
  readonly digits: readonly number[]
  readonly moves: readonly Move[]
  readonly sides: readonly (Attempt<Side> & { readonly name: string })[]
}

/** A group for the start, one for each move of the scan, and one for the finish. */
function grouped(steps: readonly Step[], { method }: Algorithm): Step[][] {
  const inPhase = (wanted: Step['phase']) => steps.filter(({ phase }) => phase === wanted)
  const scan = inPhase('scan')
  // A ladder that holds y adds and then doubles, where another takes one step.
  const size = method === 'ladder' && scan[0]?.operation !== 'step' ? 2 : 1
  const scanned = Array.from({ length: scan.length / size }, (_, i) =>
    scan.slice(size * i, size * (i + 1)),
  )
  return [inPhase('prepare'), ...scanned, inPhase('finish')]
}

/** Reads the digits and the moves from the multiples that the machine went through. */
function movesOf(groups: Step[][], k: bigint, { method, width }: Algorithm) {
  const scan = groups.slice(1, -1).map(([step]) => step as Step)
  const bits = [...k.toString(2)].map(Number)
  const readsBits = method === 'always' || method === 'ladder'
  let held = readsBits ? 1n : scan[0] ? scan[0].multiple / 2n : k
  const digits = readsBits ? bits : [Number(held)]
  const move = (kind: Move['kind'], place: number, multiple = held) => ({
    kind,
    place,
    multiples: method === 'ladder' && kind !== 'finish' ? [multiple, multiple + 1n] : [multiple],
  })
  const moves = [move('start', 0)]
  let doublings = 0
  for (const { multiple } of scan) {
    if (method === 'ladder') {
      held = k >> BigInt(bits.length - 1 - moves.length)
      moves.push(move('ladder', moves.length))
      continue
    }
    const isDoubling = multiple === 2n * held
    if (isDoubling) doublings++
    const place = Math.ceil(doublings / (method === 'window' ? width : 1))
    const isKept = isDoubling || !readsBits || bits[place] === 1
    if (!readsBits) digits[place] = isDoubling ? 0 : Number(multiple - held)
    if (isKept) held = multiple
    moves.push(move(isDoubling ? 'double' : isKept ? 'add' : 'discard', place, multiple))
  }
  return { digits, moves: [...moves, move('finish', digits.length)] }
}

interface WalkInput {
  readonly curve: CurveChoice
  readonly algorithm: string
  /** In decimal, and at least 1. */
  readonly k: string
  /** A name that is not on offer gives way to one that is. */
  readonly systems: readonly [left: string, right: string]
  /** The visitor's formulas, to be offered as a system too. */
  readonly texts?: Texts
}

const usualSystems = ['jacobian', 'extended', 'projective', 'lopez-dahab-x', 'xz']

export function walkThrough(given: WalkInput): Walk {
  const { curve, points } = describeCurve(given.curve)
  const algorithm = algorithms.find(({ name }) => name === given.algorithm) as Algorithm
  const k = BigInt(given.k)
  const partsWith = (coordinates: CoordinateSystem | string) => ({
    curve,
    coordinates,
    algorithm: algorithm.name,
  })
  const own = attempt(() => given.texts && ownSystem(given.texts, curve).coordinates).value
  const offered = [...coordinateSystems, ...(own ? [own] : [])].filter(
    (system) => !explainRefusal(partsWith(system)),
  )
  const firstOf = (...names: string[]) =>
    names.flatMap((wanted) => offered.find(({ name }) => name === wanted) ?? [])[0]
  const [left, right] = given.systems
  const chosen = [firstOf(left, ...usualSystems, 'affine'), firstOf(right, 'affine')]

  const sides = (chosen as CoordinateSystem[]).map((system) => {
    const { name } = system
    const { value, problem } = attempt((): Side => {
      const variant = getVariant(partsWith(system))
      const builtIn = builtInTexts.find(
        (each) => each.coordinates === name && each.form === curve.form,
      )
      return {
        name,
        system: formulaOf(builtIn?.text ?? given.texts?.[0] ?? '').system.name,
        steps: grouped(variant.steps(k), algorithm),
        leakage: variant.leakage(k),
      }
    })
    return { name, value, problem }
  })
  // Affine coordinates serve every curve, so the moves are known even if a chosen system fails.
  const plain = getVariant(partsWith('affine'))
  const { digits, moves } = movesOf(grouped(plain.steps(k), algorithm), k, algorithm)
  return {
    curve,
    points,
    k,
    algorithm,
    systems: offered.map(({ name }) => name),
    digits,
    moves: moves.map(({ multiples, ...move }) => ({
      ...move,
      results: multiples.map((multiple) => ({ multiple, point: plain.multiply(multiple) })),
    })),
    sides,
  }
}
