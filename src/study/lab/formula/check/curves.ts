/** Makes up curves that meet a formula's assumptions. */
import { fieldOf, seededNumbers } from '../../curves/field.js'
import { isComplete, isSingular } from '../../curves/group.js'
import { countPoints } from '../../curves/orders.js'
import type { Equation } from '../../curves/types.js'
import { degreeIn, solvedDegrees } from '../assumptions.js'
import { Constants, unmetAssumption } from '../bind.js'
import { coefficientsOf } from '../builder.js'
import { namesIn } from '../expression.js'
import type { Assumption, Formula } from '../types.js'

/** A prime, or the exponents of a polynomial. */
type Modulus = bigint | readonly number[]

/** Several of each, since an assumption may need a square root that one field lacks. */
const moduli = {
  prime: {
    large: [2n ** 64n - 2n ** 32n + 1n, 2n ** 89n - 1n, 2n ** 61n - 1n],
    toy: [37n, 41n, 43n, 47n, 73n],
  },
  binary: {
    large: [
      [61, 5, 2, 1, 0],
      [64, 4, 3, 1, 0],
    ],
    toy: [
      [5, 2, 0],
      [6, 1, 0],
    ],
  },
}

/** With the coefficients that the assumptions fix worked out from the others. */
function fitted(formula: Formula, curve: Equation): Equation {
  const coefficients = [...coefficientsOf(curve.form)]
  const namesOf = (held: string) =>
    coefficients.flatMap(([name, each]) => (each === held ? name : []))
  const breadth = ({ left, right }: Assumption) => namesIn(left, right).length
  const open = new Set(coefficients.map(([, held]) => held))
  const constants = new Constants(curve)
  const fixed: Record<string, bigint> = {}
  for (const { name, assumption } of formula.parameters) constants.solve([name], assumption)
  for (const assumption of formula.assumptions.toSorted((a, b) => breadth(a) - breadth(b))) {
    const held = [...open].find((each) =>
      solvedDegrees.includes(degreeIn(namesOf(each), assumption)),
    )
    const value = held && constants.solve(namesOf(held), assumption)
    if (!held || value === undefined) continue
    fixed[held] = value
    open.delete(held)
  }
  return { ...curve, ...fixed }
}

function* curvesOver(formula: Formula, modulus: Modulus, tries: number): Generator<Equation, void> {
  const { form } = formula
  const field = typeof modulus === 'bigint' ? { p: modulus } : { polynomial: modulus }
  const size = typeof modulus === 'bigint' ? modulus : 1n << BigInt(modulus[0] as number)
  const random = seededNumbers(size)
  for (let i = 0; i < tries; i++) {
    const [a, second] = [1n + random(size - 1n), 1n + random(size - 1n)]
    try {
      const guess = { form, ...field, a, [form === 'edwards' ? 'd' : 'b']: second } as Equation
      const curve = fitted(formula, guess)
      if (!isSingular(curve) && !unmetAssumption(formula, curve)) yield curve
    } catch (error) {
      // An assumption divided by zero on this guess.
      if ((error as { code?: string }).code !== 'unmet-assumption') throw error
    }
  }
}

const moduliFor = ({ form }: Formula) => (form === 'binary' ? moduli.binary : moduli.prime)

/** Up to two curves over different fields, so large that no wrong formula holds by chance. */
export function largeCurves(formula: Formula): Equation[] {
  const curves: Equation[] = []
  for (const modulus of moduliFor(formula).large) {
    const [curve] = curves.length < 2 ? curvesOver(formula, modulus, 32) : []
    if (curve) curves.push(curve)
  }
  return curves
}

/** Whether the curve can show each kind of failure, and only those of the formula itself. */
function isTelling(curve: Equation): boolean {
  if (curve.form === 'edwards') return isComplete(curve)
  return curve.form !== 'weierstrass' || fieldOf(curve).sqrt(curve.b) !== undefined
}

/** The least power of 2 that does not divide the number of points of every curve of the form. */
const twos = { weierstrass: 2n, binary: 4n, montgomery: 8n, edwards: 8n }

/** Up to two curves of a few dozen points: one with the least even part, and one with more. */
export function toyCurves(formula: Formula): Equation[] {
  const found = new Map<boolean, Equation>()
  let fallback: Equation | undefined
  for (const modulus of moduliFor(formula).toy) {
    for (const curve of curvesOver(formula, modulus, 12)) {
      fallback ??= curve
      if (!isTelling(curve)) continue
      const isEven = countPoints(curve) % twos[curve.form] === 0n
      if (!found.has(isEven)) found.set(isEven, curve)
      if (found.size === 2) return [...found.values()]
    }
  }
  return found.size === 0 && fallback ? [fallback] : [...found.values()]
}
