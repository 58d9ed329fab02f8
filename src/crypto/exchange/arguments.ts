/** Checks of arguments that need no arithmetic. What a key's bytes mean is for the kernels. */
import { codedError } from '../../errors.js'
import { refuseNearMisses } from '../../options.js'
import { assertBytes, isBytes, typeName } from '../../runtime/bytes.js'
import type { BareForm, DeriveOptions } from './types.js'

export function assertFlag(value: unknown, name: string): asserts value is boolean {
  if (typeof value !== 'boolean') {
    throw codedError('wrong-type', `${name} must be a boolean, not ${typeName(value)}.`, TypeError)
  }
}

export function assertOptionsObject(options: unknown): void {
  if (typeName(options) !== 'Object') {
    const message = `The options must be an object, not ${typeName(options)}.`
    throw codedError('wrong-type', message, TypeError)
  }
}

/** A copy of an array of byte strings, whatever their lengths. */
export function publicKeyList(publicKeys: unknown): Uint8Array[] {
  if (!Array.isArray(publicKeys)) {
    const message = `The public keys must be an array, not ${typeName(publicKeys)}.`
    throw codedError('wrong-type', message, TypeError)
  }
  return Array.from(publicKeys, (key: unknown, index) => {
    if (!isBytes(key)) assertBytes(key, `The public key at index ${index}`)
    return key as Uint8Array
  })
}

const OPTION_NAMES = { form: ['format'], cofactor: [] }

/** `bareForm` is the one value of `form` that the curve has, if it has one. */
export function readOptions(
  curve: string,
  bareForm: BareForm | undefined,
  options: DeriveOptions | undefined,
): { bare: boolean; cofactor: boolean } {
  if (options === undefined) return { bare: false, cofactor: false }
  assertOptionsObject(options)
  refuseNearMisses(options, OPTION_NAMES)
  const { form, cofactor = false } = options
  assertFlag(cofactor, 'options.cofactor')
  if (form !== undefined && form !== bareForm) {
    const allowed = bareForm ? `'${bareForm}', or absent for a SEC 1 key` : 'absent'
    throw codedError('invalid-option', `On ${curve}, options.form must be ${allowed}.`, RangeError)
  }
  return { bare: form !== undefined, cofactor }
}
