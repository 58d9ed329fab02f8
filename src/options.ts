/** The checks of options, for every entry. */
import { codedError } from './errors.js'
import { typeName } from './runtime/bytes.js'

/**
 * Throws unless `options` is an object with no names but `names`. Ignoring a misspelt option would
 * give another result in silence.
 */
export function assertOptions<Options>(
  options: Options,
  names: readonly (keyof NoInfer<Options> & string)[],
): void {
  if (typeName(options) !== 'Object') {
    const message = `The options must be an object, not ${typeName(options)}.`
    throw codedError('wrong-type', message, TypeError)
  }
  for (const name of Object.keys(options as object)) {
    if ((names as readonly string[]).includes(name)) continue
    const taken = names.length > 0 ? `This call takes ${names.join(', ')}` : 'This call takes none'
    const message = `There is no option ${JSON.stringify(name)}. ${taken}.`
    throw codedError('invalid-option', message, RangeError)
  }
}

export function assertFlag(value: unknown, name: string): asserts value is boolean {
  if (typeof value !== 'boolean') {
    throw codedError('wrong-type', `${name} must be a boolean, not ${typeName(value)}.`, TypeError)
  }
}

/** The message shows a string or a number, so never pass a value that could be a secret. */
export function badOption(name: string, wanted: string, value: unknown): Error {
  const shown =
    typeof value === 'string'
      ? JSON.stringify(value)
      : typeof value === 'number'
        ? value
        : typeName(value)
  return codedError('invalid-option', `${name} must be ${wanted}, not ${shown}.`, RangeError)
}

// Each of the following gives its value back, or throws.

export function oneOf<Choice>(name: string, value: Choice, choices: readonly Choice[]): Choice {
  if (choices.includes(value)) return value
  throw badOption(name, `one of ${choices.join(', ')}`, value)
}

export function wholeNumber(
  name: string,
  value: number,
  least: number,
  most = 2 ** 32 - 1,
): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value
  throw badOption(name, `a whole number from ${least} to ${most}`, value)
}

export function notNegative(name: string, value: number): number {
  if (Number.isFinite(value) && value >= 0) return value
  throw badOption(name, 'a number, 0 or more', value)
}

/** Zero, or a size from which no figure of a report can overflow. Files are held to this too. */
export const isAmount = (value: number): boolean => value === 0 || (value >= 1e-30 && value <= 1e30)

export function positive(name: string, value: number): number {
  if (!(Number.isFinite(value) && value > 0)) throw badOption(name, 'a number above 0', value)
  if (isAmount(value)) return value
  throw badOption(name, 'from 1e-30 to 1e30', value)
}
