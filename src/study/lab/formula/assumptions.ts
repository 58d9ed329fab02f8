/** Sorts `assume` lines: some restrict inputs, some fix a parameter, and the rest restrict the curve. */
import { coefficientsOf } from './builder.js'
import { fold, namesIn } from './expression.js'
import { faultAt, quoted } from './faults.js'
import type { Lines } from './lines.js'
import { unitVariables } from './systems.js'
import type { Assumption, Expression, Formula, Parameter, System } from './types.js'

type Sorted = Pick<Formula, 'parameters' | 'assumptions' | 'lifted' | 'sharedScale'>

const namesOf = ({ left, right }: Assumption) => namesIn(left, right)

/** The degree of the equation in these names, or Infinity if it divides by one of them. */
export function degreeIn(names: readonly string[], { left, right }: Assumption): number {
  const degreeOf = (side: Expression) =>
    fold<number>(side, (node, a = 0, b = 0) => {
      if (node.kind === 'name') return Number(names.includes(node.name))
      if (node.kind === 'power') return node.exponent === 0 && a > 0 ? Infinity : a * node.exponent
      if (node.kind === '/') return b > 0 ? Infinity : a
      return node.kind === '*' ? a + b : Math.max(a, b)
    })
  return Math.max(degreeOf(left), degreeOf(right))
}

/** Square roots solve these. */
export const solvedDegrees = [1, 2, 4, 8]

function restrictionsOf(
  assumptions: readonly Assumption[],
  system: System,
  points: readonly number[],
) {
  const units = unitVariables(system)
  const pointOf = (side: Expression) =>
    points.find((point) => units.some((unit) => side.kind === 'name' && side.name === unit + point))
  const lifted = new Set<number>()
  const shared = new Set<number>()
  for (const assumption of assumptions) {
    const sides = [assumption.left, assumption.right]
    const [first, second] = sides.flatMap((side) => pointOf(side) ?? [])
    const [left, right] = namesOf(assumption).map(({ name }) => name.slice(0, -1))
    if (first && sides.some((side) => side.kind === 'number' && side.value === 1n))
      lifted.add(first)
    else if (first && second && left === right) shared.add(first).add(second)
    else {
      const [unit] = units
      const forms = unit ? `${unit}2 = 1 and ${unit}1 = ${unit}2 are the forms` : 'nothing is'
      throw faultAt(assumption, `In ${system.name} coordinates, ${forms} assumed of inputs.`)
    }
  }
  const sharesOne = [...shared].some((point) => lifted.has(point))
  return {
    lifted: points.filter((point) => lifted.has(point) || (sharesOne && shared.has(point))),
    sharedScale: shared.size > 1 && !sharesOne,
  }
}

export function sortAssumptions(lines: Lines, system: System, points: readonly number[]): Sorted {
  const inputs = points.flatMap((point) => system.variables.map((name) => name + point))
  const coefficients = coefficientsOf(system.form)
  const declared = lines.parameters.filter(({ text }) => !coefficients.has(text))
  const open = new Set(declared.map(({ text }) => text))
  const clash = declared.find(({ text }) => inputs.includes(text))
  if (clash) throw faultAt(clash, `${clash.text} is an input, so it cannot be a parameter.`)
  for (const node of lines.assumptions.flatMap(namesOf)) {
    if (open.has(node.name) || coefficients.has(node.name) || inputs.includes(node.name)) continue
    const reason =
      `The name ${quoted(node.name)} is unknown. A constant needs a parameter line. ` +
      `The curve has ${[...coefficients.keys()].join(', ')}, and the inputs are ${inputs.join(', ')}.`
    throw faultAt(node, reason, 'unknown-name')
  }

  const isOfInputs = (each: Assumption) => namesOf(each).some(({ name }) => inputs.includes(name))
  const rest = new Set(lines.assumptions.filter((each) => !isOfInputs(each)))
  const openIn = (each: Assumption) => [...open].filter((name) => degreeIn([name], each) > 0)
  const parameters: Parameter[] = []
  while (open.size > 0) {
    const assumption = [...rest].find((each) => openIn(each).length === 1)
    if (!assumption) {
      const token = declared.find(({ text }) => open.has(text)) as (typeof declared)[number]
      const reason = `Nothing fixes the parameter ${quoted(token.text)}. Add a line like "assume b3 = 3 b".`
      throw faultAt(token, reason)
    }
    const [name] = openIn(assumption) as [string]
    if (!solvedDegrees.includes(degreeIn([name], assumption))) {
      const reason = `This cannot be solved for ${quoted(name)}. It must be linear, quadratic, or need only square roots.`
      throw faultAt(assumption, reason)
    }
    parameters.push({ name, assumption })
    open.delete(name)
    rest.delete(assumption)
  }
  const restrictions = restrictionsOf(lines.assumptions.filter(isOfInputs), system, points)
  return { parameters, assumptions: [...rest], ...restrictions }
}
