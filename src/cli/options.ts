/** Parsers for options' values. Commander reports what they throw as a wrong call. */

import { type Command, InvalidArgumentError } from 'commander'
import { wrongCall } from './failure.js'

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

/** Flags, misspelt ones too. A lone dash, a negative number and `-key.pem` are values. */
const looksLikeFlag = (word: string): boolean => /^-(-|[a-z][a-z-]*$)/i.test(word)

/** Refuses a flag as an option's value, as in `--out --force`, unless `=` joins the two. */
export function refuseFlagsAsValues(command: Command): void {
  for (const option of command.options.filter(({ required }) => required)) {
    command.on(`option:${option.name()}`, (value: string) => {
      const joined = `${option.long}=${value}`
      if (!looksLikeFlag(value) || process.argv.includes(joined)) return
      const remedy = `If that is the value, write ${joined}`
      throw wrongCall(`${option.long} needs a value, but ${value} follows it. ${remedy}`)
    })
  }
}
