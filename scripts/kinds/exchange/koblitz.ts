/**
 * The constants that curve/binary/koblitz_parameters.h states. wasm/curve/binary/tau_adic.h explains
 * the method; the inequalities that its argument rests on are checked here, for each curve.
 */
import type { BinaryCurveParameters } from '../../../src/catalog/binary-curves.js'
import { invert, mod } from '../../../src/study/lab/fields/numbers.js'
import { digitsIn } from '../../wasm/binary-field.js'
import { arrayOf, type Constants } from '../../wasm/constants.js'
import { splitConstants, type Vector } from '../../wasm/glv.js'

const WIDTH = 5
const RESIDUES = 2n ** BigInt(WIDTH)

/** Z[τ] with τ² = μτ - 2. The pair (r, s) stands for r + sτ. */
function ringOf({ a }: BinaryCurveParameters) {
  const mu = a === 1n ? 1n : -1n
  const times = ([r, s]: Vector, [t, u]: Vector): Vector => [
    r * t - 2n * s * u,
    r * u + s * t + mu * s * u,
  ]
  const power = (base: Vector, exponent: number): Vector =>
    exponent === 0 ? [1n, 0n] : times(base, power(base, exponent - 1))
  const norm = ([r, s]: Vector): bigint => r * r + mu * r * s + 2n * s * s
  return { mu, times, power, norm }
}

const TAU: Vector = [0n, 1n]

/** δ = 1 + τ + … + τ^(m-1), which has norm n and maps every point of order n to the identity. */
function deltaOf(curve: BinaryCurveParameters): Vector {
  const { times } = ringOf(curve)
  let sum: Vector = [0n, 0n]
  for (let i = 0; i < curve.field.m; i++) {
    const [r, s] = times(sum, TAU)
    sum = [r + 1n, s]
  }
  return sum
}

/** The number by which the Frobenius map multiplies the points of order n. */
export function frobeniusEigenvalue(curve: BinaryCurveParameters): bigint {
  const [r, s] = deltaOf(curve)
  return mod(-r * invert(s, curve.n), curve.n)
}

/** τ modulo τ^WIDTH, as an integer; and for u = 1, 3, … the least element that is u modulo τ^WIDTH. */
function representatives(curve: BinaryCurveParameters): { tauResidue: bigint; alphas: Vector[] } {
  const { mu, norm } = ringOf(curve)
  const residues = Array.from({ length: Number(RESIDUES) }, (_, i) => BigInt(i))
  const tauResidue = residues.find(
    (t) => t % 2n === 0n && mod(t * t - mu * t + 2n, RESIDUES) === 0n,
  ) as bigint
  const centred = residues.map((value) => value - RESIDUES / 2n)
  const small = centred
    .flatMap((r) => centred.map((s): Vector => [r, s]))
    .sort((left, right) => Number(norm(left) - norm(right)))
  const alphas = residues
    .filter((u) => u % 2n === 1n && 2n * u < RESIDUES)
    .map((u) => small.find(([r, s]) => mod(r + s * tauResidue, RESIDUES) === u) as Vector)
  return { tauResidue, alphas }
}

/** For each entry but the first: entry = ±τ^power·source ± 1, with a source that is made before it. */
function tablePlan(curve: BinaryCurveParameters, alphas: readonly Vector[]): number[][] {
  const { times, power } = ringOf(curve)
  const made = [0]
  const plan: number[][] = []
  for (const source of made) {
    for (let exponent = 1; exponent <= WIDTH; exponent++) {
      const [r, s] = times(alphas[source] as Vector, power(TAU, exponent))
      for (const [first, second] of [
        [1n, 1n],
        [1n, -1n],
        [-1n, 1n],
        [-1n, -1n],
      ] as const) {
        const entry = alphas.findIndex(([t, u]) => t === first * r + second && u === first * s)
        if (entry < 0 || made.includes(entry)) continue
        made.push(entry)
        plan.push([entry, source, exponent, Number(first < 0n), Number(second < 0n)])
      }
    }
  }
  if (made.length < alphas.length)
    throw new Error(`No chain of additions makes the table of ${curve.name}`)
  return plan
}

export function koblitzConstants(curve: BinaryCurveParameters): Constants {
  const { mu, times, power, norm } = ringOf(curve)
  const delta = deltaOf(curve)
  const { tauResidue, alphas } = representatives(curve)
  const demand = (holds: boolean, what: string) => {
    if (!holds) throw new Error(`On ${curve.name}, it is not so that ${what}`)
  }
  demand(norm(delta) === curve.n, 'δ has norm n')

  // The split leaves xδ + yτδ with |x| and |y| below 1 + 2^-6, and |1 ± τ| is at most 2.
  const rootOfOrder = Math.sqrt(Number(curve.n))
  const start = 2 * (1 + 2 ** -6) * rootOfOrder
  const largest = Math.sqrt(Math.max(...alphas.map((alpha) => Number(norm(alpha)))))
  const shrink = Math.SQRT2 ** (WIDTH - 1)
  const sizeAfter = (steps: number) => start / shrink ** steps + largest / (shrink - 1)
  demand(sizeAfter(1) + 2 * largest < rootOfOrder, 'only the last addition can be exceptional')
  let steps = 1
  while (sizeAfter(steps) >= Math.SQRT2 ** WIDTH / 2) steps++

  return {
    ...splitConstants([delta, times(delta, TAU)], digitsIn(curve.field)),
    TAU_WIDTH: WIDTH,
    TAU_WINDOWS: steps + 1,
    TAU_TRACE: mu,
    TAU_RESIDUE: tauResidue,
    TAU_CONJUGATE_POWER: arrayOf('int32_t', power([mu, -1n], WIDTH - 1)),
    TAU_ALPHAS: alphas,
    TAU_TABLE_PLAN: tablePlan(curve, alphas),
  }
}
