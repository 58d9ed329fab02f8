/**
 * A module's constants as data, and the constants.h that they become. The build generates constants,
 * never logic. The parameters.h files under wasm/ say what each name means.
 */

type Scalar = number | bigint | boolean

/** Becomes a macro that expands to the values in braces. */
type Initializer = readonly (Scalar | Initializer)[]

/** Becomes a `static const` array. */
interface ConstantArray {
  readonly type: string
  readonly values: readonly Scalar[]
}

export type Constant = Scalar | string | Initializer | ConstantArray
export type Constants = Readonly<Record<string, Constant>>

export const arrayOf = (type: string, values: readonly Scalar[]): Constant => ({ type, values })

/** Gives `{ PREFIX_SOME_NAME: value }` for `{ 'some-name': value }`. */
export const prefixed = (prefix: string, values: Constants): Constants =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      `${prefix}_${name.toUpperCase().replaceAll('-', '_')}`,
      value,
    ]),
  )

/** Gives each name, with the prefix, its place in the list. */
export const numbered = (prefix: string, names: readonly string[]): Constants =>
  prefixed(prefix, Object.fromEntries(names.map((name, index) => [name, index])))

/** The statuses of a table of failures, as `failureOf` in src/runtime/status.ts reads them. */
export const statusConstants = (failures: object): Constants =>
  numbered('STATUS', ['ok', ...Object.keys(failures)])

function literal(value: Scalar | string | Initializer): string {
  if (typeof value === 'string') return JSON.stringify(value)
  if (typeof value === 'object') return `{${value.map(literal).join(', ')}}`
  if (typeof value === 'boolean') return String(Number(value))
  if (value >= 2n ** 63n) return `${value}u`
  return value < 0 ? `(${value})` : String(value)
}

export function constantsHeader(constants: Constants): string {
  const lines = Object.entries(constants).map(([name, value]) =>
    typeof value === 'object' && 'type' in value
      ? `static const ${value.type} ${name}[] __attribute__((unused)) = ${literal(value.values)};`
      : `#define ${name} ${literal(value)}`,
  )
  return ['#pragma once', '#include <stdint.h>', ...lines, ''].join('\n')
}
