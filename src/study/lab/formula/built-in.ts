/** The built-in coordinate systems' formulas. They are texts like any user's, read when first used. */
import type { CurveForm, Equation } from '../curves/types.js'
import { unmetAssumption } from './bind.js'
import { parseFormula } from './parse.js'
import { ladderInputs, programOf, statementsOf } from './systems.js'
import { binaryTexts, collapsingStep } from './texts/binary.js'
import { edwardsTexts } from './texts/edwards.js'
import { montgomeryTexts } from './texts/montgomery.js'
import type { Texts } from './texts/types.js'
import { weierstrassTexts } from './texts/weierstrass.js'
import type { Formula, FormulaOperation, Program } from './types.js'

export interface BuiltInText {
  /** The coordinates of a variant's id, which the text has as its `name`. */
  readonly coordinates: string
  readonly form: CurveForm
  readonly operation: FormulaOperation
  /** For `parseFormula`, with no options. */
  readonly text: string
}

const textsByForm: Readonly<Record<CurveForm, Readonly<Record<string, Texts>>>> = {
  weierstrass: weierstrassTexts,
  montgomery: montgomeryTexts,
  edwards: edwardsTexts,
  binary: binaryTexts,
}

/** The body under its headings, with its parameters and assumptions first. */
function laidOut(headings: Record<string, string>, body: string): string {
  const lines = body.split('\n').map((line) => line.trim())
  const assignments = lines.filter((line) => /^\w+ =/.test(line))
  const conditions = lines.filter((line) => line !== '' && !assignments.includes(line))
  const top = Object.entries(headings).map((heading) => heading.join(' '))
  return [...top, ...conditions, '', ...assignments, ''].join('\n')
}

function listTexts(form: CurveForm): BuiltInText[] {
  return Object.entries(textsByForm[form]).flatMap(([name, { system, source, ...bodies }]) =>
    (Object.keys(bodies) as FormulaOperation[]).flatMap((operation) =>
      (bodies[operation] ?? []).map((body) => {
        const text = laidOut({ name, form, system, operation, source }, body)
        return Object.freeze({ coordinates: name, form, operation, text })
      }),
    ),
  )
}

/** Of several for one operation, a curve takes the first whose assumptions it meets. */
export const builtInTexts: readonly BuiltInText[] = Object.freeze(
  (Object.keys(textsByForm) as CurveForm[]).flatMap(listTexts),
)

export interface BuiltInFormulas {
  readonly add?: Formula | undefined
  /** Absent where the addition doubles too. */
  readonly double?: Formula | undefined
  readonly step?: Formula | undefined
  /** In `collapsed`, the step in place of `recover`. It reads what that reads, and gives `x` and `u`. */
  readonly collapse?: Program | undefined
}

const parsed = new Map<BuiltInText, Formula>()

function formulaOf(builtIn: BuiltInText): Formula {
  if (!parsed.has(builtIn)) parsed.set(builtIn, parseFormula(builtIn.text))
  return parsed.get(builtIn) as Formula
}

/** The formulas that these coordinates use on this curve, or undefined if its form has none. */
export function builtInFormulas(coordinates: string, curve: Equation): BuiltInFormulas | undefined {
  const { form } = curve
  const texts = builtInTexts.filter(
    (each) => each.coordinates === coordinates && each.form === form,
  )
  if (texts.length === 0) return undefined
  // The last of each operation serves every curve.
  const chosen = (operation: FormulaOperation) =>
    texts
      .filter((each) => each.operation === operation)
      .map(formulaOf)
      .find((formula) => formula.assumptions.length === 0 || !unmetAssumption(formula, curve))
  const collapse =
    coordinates === 'collapsed'
      ? programOf(form, ladderInputs(['X', 'Z']), statementsOf(collapsingStep), ['x', 'u'])
      : undefined
  return { add: chosen('add'), double: chosen('double'), step: chosen('ladder-step'), collapse }
}
