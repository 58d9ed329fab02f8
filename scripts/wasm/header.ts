/** Lines of a module's constants.h. The build generates constants, never logic. */
import { digitsOf } from './numbers.js'

type Value = number | bigint | boolean | string

export const defines = (values: Record<string, Value>): string[] =>
  Object.entries(values).map(
    ([name, value]) => `#define ${name} ${typeof value === 'boolean' ? Number(value) : value}`,
  )

export const initializer = (values: readonly Value[]): string => `{${values.join(', ')}}`

export const constantArray = (type: string, name: string, values: readonly Value[]): string =>
  `static const ${type} ${name}[] __attribute__((unused)) = ${initializer(values)};`

/** The size of an `integer` (base/integer.h) with room for `bits` bits and a sign. */
export const integerDigits = (bits: number): number => Math.ceil((bits + 1) / 30)

/** The initializer of an `integer`'s digits. */
export const integerInitializer = (value: bigint, digits: number): string =>
  initializer(digitsOf(value, 30, digits))
