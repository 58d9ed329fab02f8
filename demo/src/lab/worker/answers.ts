/**
 * What the Lab asks of a worker. A formula or a curve may come from a link and be as heavy as its
 * author likes, so the page itself never parses, checks or runs one.
 */

import type { FormulaError } from 'curvewatt/lab'
import { messageOf } from '../../ui/format.js'
import { curvesIn, describeCurve } from './curves.js'
import { examine } from './formulas.js'
import { walkThrough } from './walk.js'

const answers = { curvesIn, describeCurve, examine, walkThrough }

export type Topic = keyof typeof answers
export type Input<Of extends Topic> = Parameters<(typeof answers)[Of]>[0]
export type Output<Of extends Topic> = ReturnType<(typeof answers)[Of]>

export interface Question<Of extends Topic = Topic> {
  readonly topic: Of
  readonly input: Input<Of>
}

export interface Answer<Value = unknown> {
  readonly value?: Value
  readonly problem?: string
  /** Where in a formula's text the problem lies. */
  readonly place?: Pick<FormulaError, 'line' | 'column'>
}

export function answer({ topic, input }: Question): Answer {
  try {
    return { value: answers[topic](input as never) }
  } catch (error) {
    const { line, column } = error as Partial<FormulaError>
    return { problem: messageOf(error), ...(line && column && { place: { line, column } }) }
  }
}
