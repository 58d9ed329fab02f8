/** Checks on the options that callers pass. */
import { codedError } from '../../errors.js'
import { typeName } from '../../runtime/bytes.js'

const shown = (value: unknown): string => {
  if (typeof value === 'string') return JSON.stringify(value)
  return typeof value === 'number' ? String(value) : typeName(value)
}

function refuse(name: string, wanted: string, value: unknown): never {
  throw codedError('invalid-option', `${name} must be ${wanted}, not ${shown(value)}.`, RangeError)
}

/** Throws unless `options` is an object with no other keys, so that a misspelt one is noticed. */
export function assertOptions<Options>(options: Options, keys: readonly (keyof Options)[]): void {
  const wanted = `an object with any of ${keys.join(', ')}`
  if (typeof options !== 'object' || options === null) refuse('The options', wanted, options)
  const stray = Object.keys(options).find((key) => !keys.includes(key as keyof Options))
  if (stray !== undefined) refuse('An option', `one of ${keys.join(', ')}`, stray)
}

export function assertWhole(name: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return
  refuse(name, `a whole number from ${least} to ${most}`, value)
}

export function assertPositive(values: Record<string, number>): void {
  for (const [name, value] of Object.entries(values)) {
    if (!Number.isFinite(value) || value <= 0) refuse(name, 'a number above zero', value)
  }
}

export function assertChoice<Choice>(
  name: string,
  value: Choice,
  choices: readonly Choice[],
): void {
  if (!choices.includes(value)) refuse(name, `one of ${choices.join(', ')}`, value)
}
