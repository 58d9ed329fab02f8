/** The options of an exchange. */
import { codedError } from '../../errors.js'
import { FORM_X } from '../common/layout.js'
import { type PointSettings, readOptions } from '../common/point-options.js'
import type { BareForm } from '../common/types.js'
import type { DeriveOptions } from './types.js'

export const EXCHANGE_OPTIONS = ['form', 'cofactor', 'output'] as const

/** A prepared key's form was given to `prepare`. */
const PREPARED_OPTIONS = ['cofactor', 'output'] as const

/** `prepared` is what `prepare` was given, for a call on its result. */
export function exchangeSettings(
  { name, bareForm }: { readonly name: string; readonly bareForm?: BareForm },
  options: DeriveOptions | undefined,
  prepared?: PointSettings,
): PointSettings {
  const names = prepared ? PREPARED_OPTIONS : EXCHANGE_OPTIONS
  const settings = readOptions(name, bareForm, options, names, prepared)
  if (settings.bare && bareForm === 'compact' && settings.output !== FORM_X) {
    // The two points with this x give opposite products, so half of all guesses would be wrong.
    const message =
      'A compact key leaves y open, and so gives only the shared x. If its y is known to be even, ' +
      'as in BIP-340, expand it first with convertPublicKey.'
    throw codedError('invalid-option', message, RangeError)
  }
  return settings
}
