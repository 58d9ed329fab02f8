/** Errors that point into a formula's text, and the limits of such a text. */
import { codedError } from '../../../errors.js'
import type { FormulaError, Place } from './types.js'

export const formulaLimits = Object.freeze({
  characters: 250_000,
  /** The names, numbers and signs of all assignments. */
  symbols: 40_000,
  /** With those on constants. */
  operations: 4000,
  /** Brackets and signs within one another. */
  nesting: 200,
  digits: 200,
  exponent: 1000,
  /** The symbols of each other kind of line: `parameter`, `assume` and `map`. */
  headerSymbols: 500,
  variables: 8,
})

type Code =
  'bad-formula' | 'unknown-name' | 'missing-output' | 'unmet-assumption' | 'formula-too-large'

export const start: Place = { line: 1, column: 1 }

export function faultAt({ line, column }: Place, reason: string, code: Code = 'bad-formula') {
  const error = codedError(code, `Line ${line}, column ${column}: ${reason}`, RangeError)
  return Object.assign(error, { line, column, reason }) as FormulaError
}

/** The user's own words, cut short and with control characters escaped. */
export const quoted = (text: string): string =>
  JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text)
