/** Reads a curve's record, ours or one of std-curves, into numbers. It checks no mathematics. */
import { codedError } from '../../../errors.js'
import { typeName } from '../../../runtime/bytes.js'
import { abs, bitLength, mod } from '../fields/numbers.js'
import type { CurveForm, Equation, Point } from './types.js'

export const mostFieldBits = 576

export const curveForms: readonly CurveForm[] = ['weierstrass', 'montgomery', 'edwards', 'binary']

export interface CurveNumbers {
  readonly name: string
  readonly equation: Equation
  readonly generator: Point | undefined
  readonly order: bigint | undefined
  readonly cofactor: bigint | undefined
}

type Fields = Readonly<Record<string, unknown>>

const badRecord = (message: string) => codedError('bad-curve', message, RangeError)

const shown = (value: unknown): string =>
  typeof value === 'string' ? JSON.stringify(value.slice(0, 40)) : typeName(value)

function fieldsOf(value: unknown, what: string): Fields {
  if (typeName(value) === 'Object') return value as Fields
  throw codedError('wrong-type', `${what} must be an object, not ${typeName(value)}.`, TypeError)
}

const isBlank = (value: unknown) => value === undefined || value === null || value === ''

/** The same curve as one of our records. What std-curves says beyond that is left out. */
function fromStdCurves(record: Fields): Fields {
  const field = fieldsOf(record.field, "The curve's field")
  const raw = (holder: unknown, name: string) =>
    (holder as Record<string, Fields | undefined> | undefined)?.[name]?.raw
  const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((name) => raw(record.params, name))
  const [x, y] = ['x', 'y'].map((name) => raw(record.generator, name))
  const { name, form, order, cofactor } = record
  const common = { name, order, cofactor, generator: isBlank(x) ? undefined : { x, y } }
  if (field.type === 'Binary') {
    if (field.basis === 'normal') {
      throw badRecord('The field has a normal basis. The lab needs a polynomial basis.')
    }
    const terms = Array.isArray(field.poly) ? field.poly : []
    return { ...common, form: 'binary', polynomial: terms.map((term) => term?.power), a, b }
  }
  if (field.type !== 'Prime') {
    throw badRecord(`The field's type is ${shown(field.type)}. The lab has "Prime" and "Binary".`)
  }
  const { p } = field
  if (form === 'TwistedEdwards') return { ...common, form: 'edwards', p, a, d }
  if (form !== 'Edwards') return { ...common, form, p, a, b }
  if (wholeOf(c, 'c', false) === 1n) return { ...common, form: 'edwards', p, a: 1, d }
  throw badRecord('The lab has no c. Divide x and y by c, and give a = 1 and d·c⁴ for d.')
}

/** Standards print long numbers in groups, and pages print a minus as U+2212. */
const compact = (text: string) => text.replace(/[\s_:]/g, '').replace('−', '-')

const isBareHex = (value: unknown) =>
  typeof value === 'string' && /^-?\d*[a-f][\da-f]*$/i.test(compact(value))

function wholeOf(value: unknown, what: string, isHex: boolean): bigint {
  if (isBlank(value)) throw badRecord(`The curve needs ${what}.`)
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    throw badRecord(`As a number, ${what} has lost digits. Write it in quotes, or as a bigint.`)
  }
  const isNumber = typeof value === 'bigint' || Number.isInteger(value)
  const text = typeof value === 'string' ? compact(value) : ''
  const [, sign, prefix, digits] = /^([+-]?)(0x)?([\da-f]+)$/i.exec(text) ?? []
  if (!isNumber && digits === undefined) {
    const given = typeof value === 'number' ? value : shown(value)
    throw badRecord(`${what} must be a whole number, such as 97 or "0x61", not ${given}.`)
  }
  const tooLong = () =>
    codedError(
      'out-of-range',
      `${what} is too large. The lab's fields have at most ${mostFieldBits} bits.`,
      RangeError,
    )
  if (text.length > mostFieldBits) throw tooLong()
  const size = isNumber
    ? BigInt(value as bigint | number)
    : BigInt(`${prefix || isHex || isBareHex(value) ? '0x' : ''}${digits}`)
  // An order may be one bit longer than the field.
  if (bitLength(abs(size)) > mostFieldBits + (what === 'p' ? 0 : 1)) throw tooLong()
  return sign === '-' ? -size : size
}

function polynomialFrom(value: unknown): readonly number[] {
  const isList = Array.isArray(value) && value.length > 0 && value.length <= mostFieldBits + 1
  if (!isList || !value.every((each) => Number.isInteger(each) && each >= 0)) {
    throw badRecord('A binary curve needs polynomial: its exponents, such as [163, 7, 6, 3, 0].')
  }
  if (new Set(value).size < value.length) throw badRecord('The polynomial repeats an exponent.')
  const exponents: number[] = [...value].sort((a, b) => b - a)
  const [degree = 0] = exponents
  if (degree >= 2 && degree <= mostFieldBits) return exponents
  const message = `The polynomial's degree must be from 2 to ${mostFieldBits}, not ${degree}.`
  throw codedError('out-of-range', message, RangeError)
}

/** A defined curve has these too, so that a changed copy of one can be defined. */
const derived = ['family', 'fieldBits', 'fieldSize']

function checkNames(record: Fields, form: CurveForm): void {
  const names = [
    ...['name', 'form', form === 'binary' ? 'polynomial' : 'p', 'a'],
    ...[form === 'edwards' ? 'd' : 'b', 'generator', 'order', 'cofactor'],
  ]
  const isKnown = (name: string) => names.includes(name) || derived.includes(name)
  const unknown = Object.keys(record).find((name) => !isKnown(name) && record[name] !== undefined)
  if (unknown === undefined) return
  throw badRecord(
    `A curve of the form ${form} has no ${shown(unknown)}. It has ${names.join(', ')}.`,
  )
}

export function readRecord(given: unknown): CurveNumbers {
  const fields = fieldsOf(given, "A curve's record")
  const record = 'params' in fields ? fromStdCurves(fields) : fields
  const name = typeof record.name === 'string' ? record.name.trim() : ''
  if (!/^[^\p{Cc}\p{Bidi_Control}]{1,100}$/u.test(name)) {
    throw badRecord(
      'The curve needs a name: at most 100 characters, none of them a control character.',
    )
  }
  const form = curveForms.find((each) => each === String(record.form).trim().toLowerCase())
  if (!form) {
    throw badRecord(`The form must be one of ${curveForms.join(', ')}, not ${shown(record.form)}.`)
  }
  checkNames(record, form)

  const point = isBlank(record.generator) ? undefined : fieldsOf(record.generator, 'The generator')
  // Digits alone are decimal, unless other numbers show that this record leaves out the 0x.
  const { name: _, ...numbers } = record
  const isHex = Object.values({ ...numbers, ...point }).some(isBareHex)
  const whole = (what: string, value = record[what]) => wholeOf(value, what, isHex)
  const optional = (what: string) => (isBlank(record[what]) ? undefined : whole(what))

  const polynomial = form === 'binary' ? polynomialFrom(record.polynomial) : []
  const size = form === 'binary' ? 1n << BigInt(polynomial[0] as number) : whole('p')
  if (form !== 'binary' && size < 5n) {
    throw codedError('out-of-range', `p must be at least 5, not ${size}.`, RangeError)
  }
  function element(what: string, value?: unknown): bigint {
    const number = whole(what, value)
    if (form !== 'binary') return mod(number, size)
    if (number >= 0n && number < size) return number
    const message = `${what} is not in the field: it must be from 0 to 2^${polynomial[0]} − 1.`
    throw codedError('out-of-range', message, RangeError)
  }

  const a = element('a')
  const equation: Equation =
    form === 'binary'
      ? { form, polynomial, a, b: element('b') }
      : form === 'edwards'
        ? { form, p: size, a, d: element('d') }
        : { form, p: size, a, b: element('b') }
  const generator = point && {
    x: element("the generator's x", point.x),
    y: element("the generator's y", point.y),
  }
  return { name, equation, generator, order: optional('order'), cofactor: optional('cofactor') }
}
