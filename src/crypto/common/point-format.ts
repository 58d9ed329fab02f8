/** The framing of public keys: lengths and prefixes. */
import { codedError } from '../../errors.js'
import { lengthOf } from '../../runtime/bytes.js'
import { publicKeyBytes } from './arguments.js'
import { FORM_COLLAPSED, FORM_COMPRESSED, FORM_UNCOMPRESSED, FORM_X, type Form } from './layout.js'
import type { PointRecord } from './records.js'
import type { BareForm } from './types.js'

export interface PointFormat {
  readonly name: string
  readonly fieldBytes: number
  readonly bareForm: BareForm
}

/** The record of a well-framed key, or null. */
export function frame(format: PointFormat, bytes: Uint8Array, bare: boolean): PointRecord | null {
  const size = format.fieldBytes
  const length = lengthOf(bytes)
  if (bare) {
    // A compact key is a compressed one whose y is even.
    const tag = format.bareForm === 'compact' ? FORM_COMPRESSED : FORM_COLLAPSED
    return length === size ? { tag, bytes, prefixed: false } : null
  }
  const tag = bytes[0] ?? 0
  const framed =
    tag === FORM_UNCOMPRESSED
      ? length === 1 + 2 * size
      : (tag & ~1) === FORM_COMPRESSED && length === 1 + size
  return framed ? { tag, bytes, prefixed: true } : null
}

const DER_SEQUENCE = 0x30

function framingError(
  format: PointFormat,
  bytes: Uint8Array,
  takesForm: boolean,
  noun: string,
): Error {
  const length = lengthOf(bytes)
  const { name, fieldBytes: size, bareForm } = format
  const key = `The ${name} ${noun}`
  if (length === 1 && bytes[0] === 0) {
    return codedError('point-at-infinity', `${key} is the point at infinity.`, RangeError)
  }
  if (length === 1 + size || length === 1 + 2 * size) {
    const expected = length === 1 + size ? '02 or 03' : '04'
    const message = `${key} has a wrong prefix: at ${length} bytes it must begin with ${expected}.`
    return codedError('wrong-prefix', message, RangeError)
  }
  let message = `${key} must be ${1 + size} or ${1 + 2 * size} bytes long, not ${length}.`
  if (length === size) {
    const option = `{ form: '${bareForm}' }`
    const remedy = takesForm
      ? `pass ${option}`
      : `use deriveSecret with ${option}, or expand it first with convertPublicKey`
    message += ` That is the length of a secret key, so check the order of the arguments. If it is a ${bareForm} public key, ${remedy}.`
  }
  if (length === 2 * size) message += ' If it is x and y, put the byte 04 before them.'
  else if (length > size && bytes[0] === DER_SEQUENCE) {
    message += ' If it is DER, read it with importKey of curvewatt/keys.'
  }
  return codedError('wrong-length', message, RangeError)
}

/**
 * The record of a key, or an error that says what is wrong with its framing. `bare` is left out by
 * calls that have no option for it. `noun` is what the error calls the key.
 */
export function requireFrame(
  format: PointFormat,
  key: unknown,
  bare?: boolean,
  noun = 'public key',
): PointRecord {
  const bytes = bare
    ? publicKeyBytes(key, `A ${format.bareForm} ${format.name} ${noun}`, format.fieldBytes)
    : publicKeyBytes(key, `The ${noun}`)
  const record = frame(format, bytes, bare ?? false)
  if (!record) throw framingError(format, bytes, bare !== undefined, noun)
  return record
}

/** The form that `convertPublicKey` writes for a name. */
export function outputForm({ name, bareForm }: PointFormat, to: unknown): Form {
  if (to === 'uncompressed') return FORM_UNCOMPRESSED
  if (to === 'compressed') return FORM_COMPRESSED
  if (to === bareForm) return bareForm === 'compact' ? FORM_X : FORM_COLLAPSED
  const message = `A ${name} key converts to 'uncompressed', 'compressed' or '${bareForm}'.`
  throw codedError('invalid-option', message, RangeError)
}
