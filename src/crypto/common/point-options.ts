/** The options that say how points are read and written. */
import { codedError } from '../../errors.js'
import { assertFlag, assertOptions } from '../../options.js'
import { FORM_COMPRESSED, FORM_UNCOMPRESSED, FORM_X, type Form } from './layout.js'
import type { BareForm, FormOptions, Output } from './types.js'

interface Options extends FormOptions {
  cofactor?: boolean | undefined
  output?: Output | undefined
}

/** What the options of a call ask for. */
export interface PointSettings {
  /** Whether the public keys are x alone. */
  readonly bare: boolean
  readonly cofactor: boolean
  readonly output: Form
}

const DEFAULTS: PointSettings = { bare: false, cofactor: false, output: FORM_X }

/** Whether the keys are in `bareForm`: the one value of `form` that the curve has, if it has one. */
function readForm(curve: string, bareForm: BareForm | undefined, form: unknown): boolean {
  if (form !== undefined && form !== bareForm) {
    const allowed = bareForm ? `'${bareForm}', or absent for a SEC 1 key` : 'absent'
    throw codedError('invalid-option', `On ${curve}, options.form must be ${allowed}.`, RangeError)
  }
  return form !== undefined
}

/** A curve that has no `bareForm` has no SEC 1 points, and so no output but x. */
function outputOf(curve: string, bareForm: BareForm | undefined, output: unknown): Form {
  if (output === 'x') return FORM_X
  if (bareForm && output === 'compressed') return FORM_COMPRESSED
  if (bareForm && output === 'uncompressed') return FORM_UNCOMPRESSED
  const allowed = bareForm ? "'x', 'compressed' or 'uncompressed'" : "'x' or absent"
  throw codedError('invalid-option', `On ${curve}, options.output must be ${allowed}.`, RangeError)
}

/** `names` are the options that this call takes. */
export function readOptions(
  curve: string,
  bareForm: BareForm | undefined,
  options: Options | undefined,
  names: readonly (keyof Options)[],
  defaults = DEFAULTS,
): PointSettings {
  if (options === undefined) return defaults
  assertOptions(options, names)
  const { form, cofactor = defaults.cofactor, output } = options
  assertFlag(cofactor, 'options.cofactor')
  return {
    bare: readForm(curve, bareForm, form) || defaults.bare,
    cofactor,
    output: output === undefined ? defaults.output : outputOf(curve, bareForm, output),
  }
}
