/** Parsers for options' values. Commander reports what they throw as a wrong call. */

import { InvalidArgumentError } from 'commander'

export function anyNumber(text: string): number {
  const value = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text.trim())
    ? Number(text)
    : Number.NaN
  if (Number.isFinite(value)) return value
  throw new InvalidArgumentError('Give a plain number, such as 2.5 or 1e-6, with no unit.')
}

export function positiveNumber(text: string): number {
  if (anyNumber(text) > 0) return Number(text)
  throw new InvalidArgumentError('Give a number above 0.')
}

export function wholeNumber(least: number, most = 2 ** 32 - 1): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : Number.NaN
    if (value >= least && value <= most) return value
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`)
  }
}
