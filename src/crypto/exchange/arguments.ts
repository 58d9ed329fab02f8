/** Checks of arguments that need no arithmetic. What a key's bytes mean is for the kernels. */
import { codedError } from '../../errors.js'
import { assertFlag, assertOptions } from '../../options.js'
import { assertBytes, isBytes, lengthOf, typeName } from '../../runtime/bytes.js'
import { FORM_COMPRESSED, FORM_UNCOMPRESSED, FORM_X, type Form } from './layout.js'
import type { BareForm, DeriveOptions } from './types.js'

const bufferLength = /* @__PURE__ */ (() =>
  Object.getOwnPropertyDescriptor(ArrayBuffer.prototype, 'byteLength')?.get as () => number)()

/** A view of an ArrayBuffer of any realm, as WebCrypto exports keys. Other values stay as they are. */
export function viewIfBuffer(value: unknown): unknown {
  if (isBytes(value)) return value
  try {
    // The getter throws for all but real buffers. One that is detached has no bytes, and no view.
    return bufferLength.call(value) > 0 ? new Uint8Array(value as ArrayBuffer) : new Uint8Array()
  } catch {
    return value
  }
}

/** The bytes of a public key, which must be `length` long if that is given. */
export function publicKeyBytes(key: unknown, what: string, length?: number): Uint8Array {
  const bytes = viewIfBuffer(key)
  assertBytes(bytes, what, length)
  return bytes
}

/** A copy of an array, which none of the caller's code can change any more. */
export function listOf(list: unknown, plural: string): unknown[] {
  if (Array.isArray(list)) return Array.from(list)
  const message = `The ${plural} must be an array, not ${typeName(list)}.`
  throw codedError('wrong-type', message, TypeError)
}

/** A copy of an array of public keys, whatever their lengths. */
export const publicKeyList = (publicKeys: unknown): Uint8Array[] =>
  listOf(publicKeys, 'public keys').map((key, index) =>
    isBytes(key) ? key : publicKeyBytes(key, `The public key at index ${index}`),
  )

/** A copy of an array of secret keys or tweaks. */
export const scalarList = (
  scalars: unknown,
  noun: string,
  { name, fieldBytes }: { name: string; fieldBytes: number },
): Uint8Array[] =>
  listOf(scalars, `${noun}s`).map((scalar, index) => {
    if (isBytes(scalar) && lengthOf(scalar) === fieldBytes) return scalar
    assertBytes(scalar, `The ${name} ${noun} at index ${index}`, fieldBytes)
    return scalar
  })

export const EXCHANGE_OPTIONS = ['form', 'cofactor', 'output'] as const

/** What the options of an exchange ask for. */
export interface Settings {
  /** Whether the public keys are x alone. */
  readonly bare: boolean
  readonly cofactor: boolean
  readonly output: Form
}

const DEFAULTS: Settings = { bare: false, cofactor: false, output: FORM_X }

/** Whether the keys are in `bareForm`: the one value of `form` that the curve has, if it has one. */
export function readForm(curve: string, bareForm: BareForm | undefined, form: unknown): boolean {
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

export function readOptions(
  curve: string,
  bareForm: BareForm | undefined,
  options: DeriveOptions | undefined,
  names: readonly (keyof DeriveOptions)[],
  defaults = DEFAULTS,
): Settings {
  if (options === undefined) return defaults
  assertOptions(options, names)
  const bare = readForm(curve, bareForm, options.form)
  const { cofactor = defaults.cofactor, output } = options
  assertFlag(cofactor, 'options.cofactor')
  return {
    bare,
    cofactor,
    output: output === undefined ? defaults.output : outputOf(curve, bareForm, output),
  }
}
