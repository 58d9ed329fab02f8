/** The workloads that set the visitor's formula against the built-in ones. */

import {
  curves,
  type Formula,
  type LabCurve,
  listOperations,
  listVariants,
  recordOf,
} from 'curvewatt/lab'
import type { Workloads } from '../../run/protocol.js'
import { attempt } from '../../ui/attempt.js'
import { type CurveChoice, curveOf } from './curves.js'
import { formulaOf, type OwnSystem, ownSystem, roleOf, type Texts, verdictOf } from './system.js'

export interface Race {
  readonly name: string
  readonly curve: string
  readonly lanes: 1 | 2
  readonly lender?: string
  /** Whether the addition doubles too. */
  readonly isUnified: boolean
  /** Whole multiplications, and the formula's one operation. */
  readonly whole: Workloads
  readonly alone: Workloads
}

const usualCurves = ['P-256', 'secp256k1', 'X25519', 'edwards25519', 'B-233']

/** The first built-in curve that meets the formulas' assumptions. */
function fittingCurve(texts: Texts): LabCurve {
  const fitting = [...usualCurves.map((name) => curveOf(name)), ...curves].filter(
    ({ form }) => form === formulaOf(texts[0]).form,
  )
  const curve = fitting.find((each) => attempt(() => ownSystem(texts, each)).value)
  return curve ?? (fitting[0] as LabCurve)
}

function entrants(curve: LabCurve, own: OwnSystem, formula: Formula) {
  const { coordinates, algorithm } = own
  const inversion = curve.form === 'binary' ? 'itoh-tsujii' : 'safegcd'
  const operation = formula.system.hasY ? roleOf(formula) : 'step'
  const ownFirst = <Each>(list: (system?: typeof coordinates) => Each[]) => [
    ...list(coordinates),
    ...list(),
  ]
  return {
    whole: ownFirst((coordinates) => listVariants({ curve, coordinates, algorithm, inversion })),
    alone: ownFirst((coordinates) => listOperations({ curve, coordinates, operation })).filter(
      (each) => each.coordinates !== 'field' && (each.inversion ?? inversion) === inversion,
    ),
  }
}

/** Throws the reason if there can be none. */
export function raceOf(texts: Texts, choice: CurveChoice | undefined): Race {
  for (const [index, text] of texts.entries()) {
    if (index > 0 && !text.trim()) continue
    if (attempt(() => verdictOf(text, choice)).value?.holds) continue
    throw new Error(`Mend the ${index === 0 ? 'first' : 'second'} formula before you race it.`)
  }
  const curve = choice === undefined ? fittingCurve(texts) : curveOf(choice)
  const own = ownSystem(texts, curve)
  const { name, formulas } = own.coordinates
  const lanes = curve.form === 'binary' ? 1 : 2
  const curveTexts = typeof choice === 'object' ? [JSON.stringify(recordOf(curve))] : []
  const formulaTexts = Object.values(formulas).flatMap((formula) => formula?.text ?? [])

  function workloadsOf(list: readonly { id: string; coordinates: string }[]): Workloads {
    const entries = list
      // These differ from their namesakes only in a doubling that one paper's hardware needs.
      .filter(({ coordinates }) => coordinates === name || !coordinates.endsWith('-general'))
      .flatMap(({ id, coordinates }) => {
        const needs = [...curveTexts, ...(coordinates === name ? formulaTexts : [])]
        return [id, `${id}/2-lanes`].slice(0, lanes).map((each) => [each, needs] as const)
      })
    return { workloads: entries.map(([id]) => id), definitions: Object.fromEntries(entries) }
  }

  const { whole, alone } = entrants(curve, own, formulaOf(texts[0]))
  return {
    name,
    curve: curve.name,
    lanes,
    lender: own.lender,
    isUnified: own.coordinates.unified === true,
    whole: workloadsOf(whole),
    alone: workloadsOf(alone),
  }
}
