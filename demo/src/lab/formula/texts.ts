/** The visitor's two formulas, which live in the address, and the built-in ones to start from. */

import { batch } from '@preact/signals'
import { builtInTexts, formulaLimits } from 'curvewatt/lab'
import { say } from '../../notices.js'
import { choice, text } from '../../selection.js'
import { formatWhole } from '../../ui/format.js'
import { withName } from './naming.js'

export const starters = builtInTexts.map(({ form, coordinates, operation, text }) => {
  // Assumptions about the curve, which tell one system's formulas apart.
  const assumed = [...text.matchAll(/^assume (a = .*)/gm)].map(([, what]) => `, ${what}`)
  return {
    label: `${form}: ${coordinates} ${operation}${assumed.join('')}`,
    text: withName(text, `my-${coordinates}`),
  }
})

const usual = starters.find(({ label }) => label === 'weierstrass: jacobian add')?.text

export const formulas = [text('formula', usual), text('second-formula')] as const
export const editing = choice('editing', ['first', 'second'])
/** The name of the curve on which they are checked and raced. Empty leaves it to the lab. */
export const formulaCurve = text('formula-curve')

export const shownIndex = () => (editing.value === 'first' ? 0 : 1)
export const bothTexts = () => [formulas[0].value, formulas[1].value] as const
export const isEdited = () => formulas[0].value !== usual || formulas[1].value !== ''

/** Laying out more lines than this would hold the page up. */
const mostLines = 10_000

export function whyTooLong(text: string): string | undefined {
  const { characters } = formulaLimits
  if (text.length <= characters && text.split(/\r\n?|\n/).length <= mostLines) return undefined
  return `A formula has at most ${formatWhole(characters)} characters and ${formatWhole(mostLines)} lines.`
}

const isOwnWork = (text: string) => text.trim() && starters.every((each) => each.text !== text)

function setBoth(texts: readonly [string, string]): void {
  batch(() => {
    formulas[0].value = texts[0]
    formulas[1].value = texts[1]
  })
}

/**
 * One text takes the place of the formula that is shown, and two take the place of both. Undo is
 * offered if that costs the visitor any writing.
 */
export function replaceFormulas(first: string, second: string | undefined, news?: string): void {
  const before = bothTexts()
  if (second === undefined) formulas[shownIndex()].value = first
  else {
    setBoth([first, second])
    editing.value = 'first'
  }
  const isLoss = before.some((old, i) => old !== formulas[i]?.value && isOwnWork(old))
  const text = [news, isLoss && 'Your formula was replaced.'].filter(Boolean).join(' ')
  if (isLoss) say({ text, topic: 'formula', action: { label: 'Undo', run: () => setBoth(before) } })
  else if (text) say({ text, passing: true })
}
