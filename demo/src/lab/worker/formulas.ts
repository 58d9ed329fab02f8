import { type Formula, type FormulaCheck, type Schedule, scheduleFormula } from 'curvewatt/lab'
import { attempt } from '../../ui/attempt.js'
import type { CurveChoice } from './curves.js'
import { type Race, raceOf } from './race.js'
import { formulaOf, type Texts, verdictOf } from './system.js'

export interface Examined extends Pick<Formula, 'name' | 'form' | 'operation' | 'cost'> {
  readonly system: string
  readonly assumptions: readonly string[]
  /** The name of the curve on which it was checked, if one was chosen. */
  readonly curve?: string
  readonly verdict: FormulaCheck
  /** On one to four multipliers. */
  readonly schedules: readonly Schedule[]
  /** For each product, the name of the first assignment that takes it in. */
  readonly targets: readonly (string | undefined)[]
  readonly race?: Race
  readonly whyNoRace?: string
}

function targetsOf({ values }: Formula): (string | undefined)[] {
  const targets = values.map(({ name }) => name)
  // An operand comes before its users, so going backwards the earliest user has the last word.
  for (const [place, value] of [...values.entries()].reverse()) {
    const operands = [...('a' in value ? [value.a] : []), ...('b' in value ? [value.b] : [])]
    for (const operand of operands) targets[operand] = values[operand]?.name ?? targets[place]
  }
  return targets.filter((_, place) => /^(mul|sqr)/.test(values[place]?.op ?? ''))
}

/** All that the page says of `texts[shown]`. */
export function examine(given: { texts: Texts; shown: 0 | 1; curve?: CurveChoice }): Examined {
  const { texts, shown, curve } = given
  const formula = formulaOf(texts[shown])
  const { name, form, operation, cost, system, assumptions } = formula
  const verdict = verdictOf(texts[shown], curve)
  const { value: race, problem: whyNoRace } = attempt(() => raceOf(texts, curve))
  return {
    name,
    form,
    operation,
    cost,
    system: system.name,
    assumptions: assumptions.map(({ text }) => text),
    curve: typeof curve === 'object' ? curve.name : curve,
    verdict,
    schedules: [1, 2, 3, 4].map((multipliers) => scheduleFormula({ formula, multipliers })),
    targets: targetsOf(formula),
    race,
    whyNoRace,
  }
}
