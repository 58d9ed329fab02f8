/** The rules that turn figures into verdicts. They know no paper. */
import type { Estimate } from '../../measure/report/report.js'
import type { Verdict } from './types.js'

export const verdictMeanings: Readonly<Record<Verdict, string>> = Object.freeze({
  holds: 'Every figure meets the rule, over its whole interval.',
  differs:
    'Some figure misses the rule, over its whole interval. This is a finding, not a failure.',
  unresolved: 'An interval crosses a limit of the rule, or the run gave no interval.',
  'needs-meter': 'The claim is about a power that was not measured. A model only assumes it.',
})

/** How far a figure may lie from the paper's, as a share of it. One value serves every claim. */
export const tolerance = 0.1

export type Show = (value: number) => string

/** A range of values. */
export interface Rule {
  tooLow(value: number): boolean
  tooHigh(value: number): boolean
  describe(show: Show): string
}

/** Within the tolerance of the paper's figure, or of its range. */
export function about(least: number, most = least): Rule {
  const [low, high] = [least * (1 - tolerance), most * (1 + tolerance)]
  return {
    tooLow: (value) => value < low,
    tooHigh: (value) => value > high,
    describe: (show) => `${show(low)} to ${show(high)}`,
  }
}

export const above = (limit: number): Rule => ({
  tooLow: (value) => value <= limit,
  tooHigh: () => false,
  describe: (show) => `above ${show(limit)}`,
})

export const below = (limit: number): Rule => ({
  tooLow: () => false,
  tooHigh: (value) => value >= limit,
  describe: (show) => `below ${show(limit)}`,
})

/** A figure that has no noise, such as a count or a model's result. */
export const exact = (value: number): Estimate => ({ mean: value, low: value, high: value })

function verdictOnOne(rule: Rule, figure: Estimate | null): Verdict {
  if (!figure || figure.low === null || figure.high === null) return 'unresolved'
  if (rule.tooLow(figure.high) || rule.tooHigh(figure.low)) return 'differs'
  return rule.tooLow(figure.low) || rule.tooHigh(figure.high) ? 'unresolved' : 'holds'
}

/** Whether every figure meets the rule. One clear miss decides it, whatever the others are. */
export function verdictOn(rule: Rule, figures: readonly (Estimate | null)[]): Verdict {
  const verdicts = figures.map((figure) => verdictOnOne(rule, figure))
  if (verdicts.includes('differs')) return 'differs'
  return verdicts.length === 0 || verdicts.includes('unresolved') ? 'unresolved' : 'holds'
}
