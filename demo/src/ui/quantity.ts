/** Numbers that people type. The text is what is kept, so a refused number has no value at all. */

import { type Setting, withEffect } from './setting.js'

export interface Range {
  readonly min: number
  readonly max: number
  readonly whole?: boolean
}

const decimal = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i
/** A thousand in English, and one in German. */
const ambiguous = /^[+-]?[1-9]\d{0,2},\d{3}$/

function read(typed: string, { min, max, whole }: Range): { value?: number; refusal?: string } {
  const text = typed.trim()
  if (text === '') return {}
  if (ambiguous.test(text) && !whole) {
    return { refusal: `Write ${text.replace(',', '')} or ${text.replace(',', '.')}.` }
  }
  // Many phones offer only a comma as the decimal mark.
  const plain = text.replace(',', ambiguous.test(text) ? '' : '.')
  const value = decimal.test(plain) ? Number(plain) : Number.NaN
  if (value >= min && value <= max && (!whole || Number.isInteger(value))) return { value }
  return { refusal: `Give a ${whole ? 'whole ' : ''}number from ${min} to ${max}.` }
}

export class Quantity {
  constructor(
    readonly label: string,
    readonly text: Setting<string>,
    /** A function, since one field's range may depend on another's value. */
    readonly range: () => Range,
  ) {}

  /** Undefined if the field is empty or refused. */
  get value(): number | undefined {
    return read(this.text.value, this.range()).value
  }

  get refusal(): string | undefined {
    return read(this.text.value, this.range()).refusal
  }

  /** The same number, with something more to do whenever it is typed. */
  withEffect(effect: () => void): Quantity {
    return new Quantity(this.label, withEffect(this.text, effect), this.range)
  }
}

/** Why nothing may be done with these fields, if any of them is refused. */
export function refusalOf(...quantities: readonly Quantity[]): string | undefined {
  const refused = quantities.find(({ refusal }) => refusal)
  return refused && `${refused.label} is “${refused.text.value.slice(0, 40)}”. ${refused.refusal}`
}
