/** A system that a text describes in `map` lines: from x, y and a scale to its variables, and back. */
import { fieldOf } from '../curves/field.js'
import { groupOf } from '../curves/group.js'
import type { CurveForm, Equation, Point } from '../curves/types.js'
import { bind } from './bind.js'
import { coefficientsOf } from './builder.js'
import { fold, joinedAt, nameAt, namesIn, numberAt } from './expression.js'
import { faultAt, formulaLimits, quoted } from './faults.js'
import type { Lines } from './lines.js'
import { type Elements, run } from './program.js'
import { type Maps, makeSystem, programOf, recoveries, statementsOf } from './systems.js'
import type { Expression, Statement, System } from './types.js'

/** A curve of each form with nothing special about it, on which maps are tried. */
const p = 2n ** 61n - 1n
const [a, b] = [0x2b7e151628aed2an, 0x243f6a8885a308dn]
const sampleCurves: Record<CurveForm, Equation> = {
  weierstrass: { form: 'weierstrass', p, a, b },
  montgomery: { form: 'montgomery', p, a, b },
  edwards: { form: 'edwards', p, a, d: b },
  binary: { form: 'binary', polynomial: [61, 5, 2, 1, 0], a, b },
}

const negations: Record<CurveForm, string> = {
  weierstrass: 'y = -y',
  montgomery: 'y = -y',
  edwards: 'x = -x',
  binary: 'y = x + y',
}

type Fraction = readonly [over: Expression, under: Expression]

/** The expression as one quotient, with no division inside either part. */
function fractionOf(expression: Expression, rename = (name: string) => name): Fraction {
  return fold<Fraction>(expression, (node, first, second) => {
    const times = (left: Expression, right: Expression) => joinedAt(node, left, '*', right)
    const one = numberAt(node, 1n)
    if (node.kind === 'number') return [node, one]
    if (node.kind === 'name') return [nameAt(node, rename(node.name)), one]
    const [over, under] = first
    if (node.kind === 'negative') return [{ ...node, of: over }, under]
    if (node.kind === 'power')
      return [
        { ...node, of: over },
        { ...node, of: under },
      ]
    if (node.kind === '*') return [times(over, second[0]), times(under, second[1])]
    if (node.kind === '/') return [times(over, second[1]), times(under, second[0])]
    const sum = joinedAt(node, times(over, second[1]), node.kind, times(second[0], under))
    return [sum, times(under, second[1])]
  })
}

const setting = (target: string, value: Expression): Statement => ({ ...value, target, value })

/** The way back with one inversion, which a table of points can then share. */
function withOneInversion(back: readonly Statement[]): Pick<Maps, 'denominator' | 'toAffine'> {
  const place = back[0] as Statement
  const product = (factors: Expression[]) =>
    factors.reduce((left, right) => joinedAt(place, left, '*', right))
  const fractions = back.map(({ value }) => fractionOf(value))
  const unders = fractions.map(([, under]) => under)
  if (namesIn(...unders).length === 0) return { toAffine: back }
  return {
    denominator: [setting('w', product(unders))],
    toAffine: fractions.map(([over], i) => {
      const factors = [over, ...unders.filter((_, j) => j !== i), nameAt(place, 'w')]
      return setting(back[i]?.target as string, product(factors))
    }),
  }
}

/** Brings the points 2 and 3 to (X : Z), and takes the last step of that system. */
function recoveryOf(form: CurveForm, toX: Statement, variables: readonly string[]): Statement[] {
  const recovery = recoveries[form]
  if (!recovery) throw faultAt(toX, 'An Edwards point needs its y. Add a map to y.')
  // No text can write a name with a space, so these overwrite no variable that is still needed.
  const held = [2, 3].flatMap((point) => {
    const parts = fractionOf(toX.value, (name) => (variables.includes(name) ? name + point : name))
    return parts.map((part, i) => setting(` ${'XZ'[i]}${point}`, part))
  })
  const renamed = held.map(({ target }) => setting(target.trim(), nameAt(toX, target)))
  return [...held, ...renamed, ...statementsOf(recovery)]
}

function checkNames(
  form: CurveForm,
  forth: readonly Statement[],
  maps: readonly Statement[],
): void {
  for (const [i, statement] of maps.entries()) {
    if (maps.slice(0, i).every(({ target }) => target !== statement.target)) continue
    throw faultAt(statement, `${quoted(statement.target)} has a map already.`)
  }
  for (const [i, statement] of forth.entries()) {
    const { target } = statement
    if (i >= formulaLimits.variables) {
      const reason = `A system has at most ${formulaLimits.variables} variables.`
      throw faultAt(statement, reason, 'formula-too-large')
    }
    if (
      /^\p{L}+$/u.test(target) &&
      !['w', 'scale'].includes(target) &&
      !coefficientsOf(form).has(target)
    )
      continue
    const reason = `${quoted(target)} cannot be a variable. Use letters alone, but not w, scale or a coefficient.`
    throw faultAt(statement, reason)
  }
}

export function ownSystem(name: string, form: CurveForm, maps: Lines['maps']): System {
  const back = ['x', 'y'].flatMap((each) => maps.filter(({ target }) => target === each))
  const forth = maps.filter((statement) => !back.includes(statement))
  const [toX] = back
  if (toX?.target !== 'x' || forth.length === 0) {
    const reason =
      'A system needs maps both ways, as in "map X = x scale, Z = scale" and "map x = X/Z".'
    throw faultAt(maps[0] as Statement, reason)
  }
  checkNames(form, forth, maps)
  const variables = forth.map(({ target }) => target)
  const affine = back.map(({ target }) => target)
  // Each map back reads the variables alone.
  for (const each of back) programOf(form, variables, [each], [each.target])

  const curve = sampleCurves[form]
  const [field, group] = [fieldOf(curve), groupOf(curve)]
  const there = bind(programOf(form, [...affine, 'scale'], forth, variables), curve)
  const backAgain = bind(programOf(form, variables, back, affine), curve)
  const hold = (point: Point, scale: bigint) => run(there, field, { ...point, scale }) ?? {}
  let point: Point | undefined
  for (let x = a ^ b; !point; x++) [point] = group.withX(x)
  const [lifted, scaled] = [hold(point, 1n), hold(point, b)]
  const returned: Elements = run(backAgain, field, scaled) ?? {}
  for (const statement of back) {
    if (returned[statement.target] === point[statement.target as 'x' | 'y']) continue
    throw faultAt(statement, `This map does not give ${statement.target} back from the variables.`)
  }

  function weightOf(statement: Statement): [string, number] {
    let value = lifted[statement.target] ?? 0n
    for (let weight = 0; weight <= 16; weight++, value = field.mul(value, b)) {
      if (value === scaled[statement.target]) return [statement.target, weight]
    }
    throw faultAt(statement, 'A variable must be a power of the scale, up to 16, times the rest.')
  }

  // Most systems negate by changing signs. The others go by way of x and y.
  const opposite = hold(group.negate(point), b)
  const changed = variables.filter((each) => opposite[each] !== scaled[each])
  const bySigns = changed.every((each) => opposite[each] === field.neg(scaled[each] as bigint))
  const negate = bySigns
    ? changed.flatMap((each) => statementsOf(`${each} = -${each}`))
    : [...back, ...statementsOf(`${negations[form]}, scale = 1`), ...forth]

  return makeSystem(name, form, {
    signature: [...forth, ...back].map(({ text }) => text).join(),
    weights: Object.fromEntries(forth.map(weightOf)),
    fromAffine: forth,
    ...withOneInversion(back),
    negate,
    recover: back.length === 1 ? recoveryOf(form, toX, variables) : undefined,
  })
}
