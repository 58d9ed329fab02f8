/** Takes in formulas and curves from files, and from the reports that hold them. */

import { formulaLimits } from 'curvewatt/lab'
import { decodeText } from 'curvewatt/measure'
import { dismissAll, say, showError } from '../notices.js'
import { goTo } from '../selection.js'
import { messageOf } from '../ui/format.js'
import { askOnce } from './ask.js'
import { addCurves } from './curve/own.js'
import { formulaCurve, replaceFormulas, whyTooLong } from './formula/texts.js'
import { topic } from './topics.js'

/** A text, and what messages call it. */
export type Named = readonly [name: string, text: string]

const mostBytes = 16 * formulaLimits.characters

/**
 * A formula with a fault is opened too, since the editor is the place to mend it. If the texts are a
 * whole system, no earlier second formula stays beside them.
 */
export async function openTexts(given: readonly Named[], isWholeSystem = false): Promise<void> {
  const formulas: Named[] = []
  let curve: string | undefined
  for (const [name, text] of given) {
    const { value, problem, place } = await askOnce('curvesIn', text)
    const isFormula = place !== undefined || value?.records.length === 0
    const refusal = isFormula ? whyTooLong(text) : problem
    if (refusal) showError(`${name}: ${refusal}`)
    else if (isFormula) formulas.push([name, text.replace(/\r\n?/g, '\n')])
    else if (value) curve = addCurves(value, name) ?? curve
  }
  const [first, second, ...others] = formulas
  if (!first && !curve) return
  goTo('lab')
  topic.value = first ? 'formula' : 'curve'
  if (!first) return
  if (curve) formulaCurve.value = curve
  replaceFormulas(
    first[1],
    second?.[1] ?? (isWholeSystem ? '' : undefined),
    `Opened ${first[0]}${second ? ` and ${second[0]}` : ''}.`,
  )
  if (others.length === 0) return
  const names = others.map(([name]) => name).join(', ')
  say({ text: `The page holds two formulas at a time, so it left out ${names}.` })
}

export async function openDefinitions(files: readonly File[]): Promise<void> {
  const texts: Named[] = []
  for (const file of files) {
    try {
      if (file.size > mostBytes) throw new Error('It is too large for a formula or a curve.')
      texts.push([file.name, decodeText(new Uint8Array(await file.arrayBuffer()))])
    } catch (error) {
      showError(`${file.name}: ${messageOf(error)}`)
    }
  }
  await openTexts(texts)
}

export function openChosenFiles(files: readonly File[]): Promise<void> {
  dismissAll()
  return openDefinitions(files)
}
